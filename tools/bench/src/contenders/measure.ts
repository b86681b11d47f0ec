/** The CPU time of every thread of this process, the compiler's and the collector's included, while `work` runs. */
export async function cpuMs(work: () => unknown): Promise<number> {
  globalThis.gc?.();
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export function liveHeapBytes(): number {
  if (!globalThis.gc) throw new Error("Measuring the heap needs --expose-gc.");
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}
