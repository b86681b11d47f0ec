import { AhpError, problem } from "@ahp/abstractions";

export const unavailable = (detail: string): AhpError => new AhpError(problem("RuntimeHostUnavailable", detail));
