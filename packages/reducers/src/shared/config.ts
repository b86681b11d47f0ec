export const changeConfig = <T extends { values: Record<string, unknown> }>(
  current: T | undefined,
  { config, replace }: { config: Record<string, unknown>; replace?: boolean },
): T | undefined => current && { ...current, values: { ...(replace ? {} : current.values), ...config } };
