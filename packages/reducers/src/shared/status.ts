import { SessionStatus } from "@ahp/abstractions";

export const withFlag = (status: number, flag: number, on: boolean): number =>
  (on ? status | flag : status & ~flag) >>> 0;

export const withActivity = (status: number, activity: number): number =>
  ((status & ~SessionStatus.ActivityMask) | activity) >>> 0;
