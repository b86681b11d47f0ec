import type { RootConfigChangedAction, SessionConfigChangedAction } from "@ahp/abstractions";

export const changeConfig = <T extends { values: Record<string, unknown> }>(
  current: T | undefined,
  { config, replace }: RootConfigChangedAction | SessionConfigChangedAction,
): T | undefined => current && { ...current, values: { ...(replace ? {} : current.values), ...config } };
