import { AhpError, type ProblemCode, problem } from "@ahp/abstractions";

export const failure = (code: ProblemCode, detail: string, options?: { cause: unknown }): AhpError =>
  new AhpError(problem(code, detail), options);

export const invalid = (detail: string): AhpError => failure("ValidationFailed", detail);

export const unavailable = (detail: string, options?: { cause: unknown }): AhpError =>
  failure("RuntimeHostUnavailable", detail, options);

export const tooLarge = (maxFrameBytes: number): AhpError =>
  failure("LimitExceeded", `A frame is over ${maxFrameBytes} bytes. Raise maxFrameBytes.`);

/** Cleans text that we did not write. Others' errors are never passed on as a `cause`, since they may quote the URL. */
export type Redact = (text: string) => string;

export function redactor(address = "", headers: Record<string, string> = {}): Redact {
  const url = new URL(address, "ws://_");
  const secrets = [
    url.search,
    ...url.searchParams.getAll("tkn"),
    url.password,
    url.username,
    ...Object.values(headers).map((value) => `${value}`.split(" ").pop()),
  ];
  return (text) => secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, "***") : rest), text);
}
