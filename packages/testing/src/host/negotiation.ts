import { ErrorCode } from "@ahp/abstractions";
import type { Environment } from "./environment.js";
import { invalidParams, RpcError } from "./wire/rpc-error.js";

const VERSION = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)$/;

/** Compatible versions share their major number, or before 1.0 their minor number. */
const lineOf = (version: string) => version.split(".", version.startsWith("0.") ? 2 : 1).join(".");

export function negotiate(env: Environment, supported: readonly string[], offered: readonly string[]): string {
  if (!env.vscode && !offered.every((version) => VERSION.test(version))) {
    throw invalidParams("Each protocol version must be three numbers, such as 1.0.0.");
  }
  const accepts = (version: string) =>
    supported.some((own) => (env.vscode ? own === version : lineOf(own) === lineOf(version)));
  const [highest] = offered.filter(accepts).sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  if (highest !== undefined) return highest;
  const supportedVersions = supported.map((version) => (env.vscode ? `^${version}` : version));
  throw new RpcError(ErrorCode.UnsupportedProtocolVersion, "No protocol version in common.", { supportedVersions });
}
