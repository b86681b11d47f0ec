import { AhpError, type ProblemCode, problem } from "@ahp/abstractions";

export const failure = (code: ProblemCode, detail: string, options?: { cause: unknown }): AhpError =>
  new AhpError(problem(code, detail), options);

export const invalid = (detail: string): AhpError => failure("ValidationFailed", detail);

export const unavailable = (detail: string, options?: { cause: unknown }): AhpError =>
  failure("RuntimeHostUnavailable", detail, options);

export const tooLarge = (maxFrameBytes: number): AhpError =>
  failure("LimitExceeded", `A frame is over ${maxFrameBytes} bytes. Raise maxFrameBytes.`);
