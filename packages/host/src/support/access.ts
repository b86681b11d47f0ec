import { AhpError, problem } from "@ahp/abstractions";
import type { AccessRequest, HostOptions } from "../options.js";
import type { Workspace } from "../workspace.js";
import { clip, denied, invalidOption, invalidParams, messageOf } from "./problems.js";
import type { Runtime } from "./runtime.js";

export const MAX_DIRECTORIES = 64;
const MAX_URI_LENGTH = 8_192;

/** Who may do what, and where. */
export class Access {
  readonly workspace: Workspace | undefined;
  readonly #authorize: HostOptions["authorize"];
  readonly #runtime: Runtime;

  constructor({ authorize, workspace }: HostOptions, runtime: Runtime) {
    if (authorize !== undefined && typeof authorize !== "function") {
      throw invalidOption("authorize", "must be a function");
    }
    this.workspace = workspace;
    this.#authorize = authorize;
    this.#runtime = runtime;
  }

  allows(request: AccessRequest): boolean {
    const authorize = this.#authorize;
    if (!authorize) return true;
    try {
      const answer: unknown = authorize(request);
      if (!(answer instanceof Promise)) return answer === true;
      answer.catch(() => {});
      throw new TypeError("it returned a promise, but must answer at once.");
    } catch (cause) {
      this.#runtime.report(
        problem("HostError", `authorize failed, so ${request.operation} was refused: ${messageOf(cause)}`),
      );
      return false;
    }
  }

  /** Throws unless the request is allowed. */
  require(request: AccessRequest): void {
    if (!this.allows(request)) throw denied(`This host doesn't allow you ${request.operation} here.`);
  }

  /** `require` for a file or a directory. A rule about a path must hold however the client spells that path. */
  async requireFile(request: AccessRequest & { readonly uri: string }): Promise<void> {
    if (!this.#authorize) return;
    const uri = await this.#canonical(request.uri).catch((cause) => {
      // Only a principal that would have been allowed is told what is wrong with the path.
      this.require(request);
      throw cause;
    });
    this.require({ ...request, uri });
  }

  /** Throws unless a principal may have a session work in these directories. */
  async requireDirectories(principal: string, directories: readonly string[]): Promise<void> {
    if (directories.length > MAX_DIRECTORIES || directories.some((uri) => uri.length > MAX_URI_LENGTH)) {
      throw invalidParams(`A session may have ${MAX_DIRECTORIES} directories, of ${MAX_URI_LENGTH} characters each.`);
    }
    if (!this.workspace) return;
    for (const uri of directories) await this.requireFile({ principal, operation: "resourceResolve", uri });
    await this.confined(directories);
  }

  /** The directories that an agent is given: these, or none if there is no workspace. Throws if one is outside it. */
  async confined(directories: readonly string[]): Promise<string[]> {
    const { workspace } = this;
    if (!workspace) return [];
    for (const uri of directories) {
      const found = await workspace.resolve({ channel: "ahp-root://", uri }).catch((cause) => {
        if (!AhpError.is(cause)) throw cause;
        const { code, detail, rpc } = cause.problem;
        throw new AhpError(problem(code, `The working directory can't be used. ${detail}`, { rpc }));
      });
      if (found.type !== "directory") throw invalidParams(`The working directory ${clip(uri)} is not a directory.`);
    }
    // An agent's URL parser might read the client's own spelling as another path than the one that was checked.
    return Promise.all(directories.map((uri) => this.#canonical(uri)));
  }

  async #canonical(uri: string): Promise<string> {
    return this.workspace?.canonicalUri?.(uri) ?? uri;
  }
}
