import { type ActionEnvelope, type ChatState, ErrorCode, type RootState, type SessionState } from "@ahp/abstractions";
import {
  type Dialect,
  dialectOf,
  negotiate,
  projectAction,
  projectChat,
  projectRoot,
  projectSession,
} from "@ahp/host/internal/rules";
import type { Environment } from "./environment.js";
import type { Channel, ChannelState } from "./state/channel.js";
import { invalidParams, RpcError } from "./wire/rpc-error.js";

/** Whether VS Code considers an offered version at all. Up to 1.141 it takes only its very own. */
function vscodeConsiders({ laterVscode }: Environment, supported: readonly string[], version: string): boolean {
  if (supported.includes(version)) return true;
  return laterVscode && !/^0\.10\.\d+$/.test(version);
}

export function agreeOnVersion(env: Environment, supported: readonly string[], offered: readonly string[]): string {
  const considered = env.vscode ? offered.filter((version) => vscodeConsiders(env, supported, version)) : offered;
  const result = negotiate(considered, supported);
  if (result.outcome === "agreed") return result.version;
  if (result.outcome === "malformed")
    throw invalidParams("Each protocol version must be three numbers, such as 1.0.0.");
  const supportedVersions = supported.map((version) => (env.vscode ? `^${version}` : version));
  throw new RpcError(ErrorCode.UnsupportedProtocolVersion, "No protocol version in common.", { supportedVersions });
}

/** The older dialect into which a client's state and actions are translated, if any. VS Code translates for nobody. */
export function translationFor({ modern, vscode }: Environment, version: string): Dialect | undefined {
  const dialect = dialectOf(version);
  return modern && !vscode && dialect !== "1.1" ? dialect : undefined;
}

export function stateFor(env: Environment, version: string, kind: Channel["kind"], state: ChannelState): ChannelState {
  const dialect = translationFor(env, version);
  if (!dialect) return state;
  if (kind === "chat") return projectChat(state as ChatState, dialect);
  if (kind === "session") return projectSession(state as SessionState, dialect);
  return kind === "root" ? projectRoot(state as RootState, dialect) : state;
}

/** The envelope as a client of this version gets it: the same object if nothing differs, or `undefined` for none. */
export function envelopeFor(env: Environment, version: string, envelope: ActionEnvelope): ActionEnvelope | undefined {
  if (envelope.rejectionReason !== undefined) return envelope;
  if (envelope.action.type === "chat/moved" && dialectOf(version) !== "1.1") return undefined;
  const dialect = translationFor(env, version);
  const action = dialect ? projectAction(envelope.action, dialect) : envelope.action;
  return action === envelope.action ? envelope : action && { ...envelope, action };
}
