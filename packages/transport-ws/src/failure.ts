import { AhpError, type ProblemCode, problem } from "@ahp/abstractions";

export const failure = (code: ProblemCode, detail: string, remedy?: string, options?: { cause: unknown }): AhpError =>
  new AhpError(problem(code, detail, remedy ? { remedy } : {}), options);

export const invalid = (detail: string, remedy?: string): AhpError => failure("ValidationFailed", detail, remedy);

export const unavailable = (detail: string, remedy?: string, options?: { cause: unknown }): AhpError =>
  failure("RuntimeHostUnavailable", detail, remedy, options);

export const tooLarge = (maxFrameBytes: number): AhpError =>
  failure("LimitExceeded", `A frame is over ${maxFrameBytes} bytes.`, "Raise maxFrameBytes.");
