import { AhpError } from "../../error.js";
import { type ProblemCode, problem } from "../../problem.js";

const refusal = (code: ProblemCode, rpcCode: number) => (detail: string, remedy?: string) =>
  new AhpError(problem(code, detail, { rpc: { code: rpcCode }, ...(remedy && { remedy }) }));

export const invalid = /* @__PURE__ */ refusal("ValidationFailed", -32602);
export const notFound = /* @__PURE__ */ refusal("NotFound", -32008);
export const denied = /* @__PURE__ */ refusal("PolicyRejected", -32009);
export const alreadyExists = /* @__PURE__ */ refusal("Conflict", -32010);
export const stale = /* @__PURE__ */ refusal("Conflict", -32011);
export const tooLarge = /* @__PURE__ */ refusal("LimitExceeded", -32603);
const failed = /* @__PURE__ */ refusal("HostError", -32603);

export const codeOf = (cause: unknown): unknown => (cause instanceof Error && "code" in cause ? cause.code : undefined);

/** The system's own message is left out, since it names local paths that the peer was never given. */
export function toRefusal(cause: unknown, subject: string): AhpError {
  if (AhpError.is(cause)) return cause;
  const code = codeOf(cause);
  switch (code) {
    case "ENOENT":
    case "ENOTDIR":
      return notFound(`No such file or folder: ${subject}`);
    case "EEXIST":
      return alreadyExists(`Already exists: ${subject}`);
    case "EACCES":
    case "EPERM":
    case "EROFS":
    case "ELOOP":
      return denied(`The system denies access to ${subject}`);
    case "ENOTEMPTY":
      return failed(`The folder is not empty: ${subject}.`, "Pass recursive to delete it.");
    default:
      return failed(`${code ?? "An error"} at ${subject}`);
  }
}
