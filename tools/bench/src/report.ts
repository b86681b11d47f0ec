export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

const digits = (ratio: number): string => ratio.toFixed(ratio < 0.1 ? 3 : 2);

/** The median, then the lowest and the highest. */
export const spread = (ratios: readonly number[]): string => {
  const range = ratios.length > 1 ? ` (${digits(Math.min(...ratios))}–${digits(Math.max(...ratios))})` : "";
  return `${digits(median(ratios))}×${range}`;
};

export const milliseconds = (ms: number): string =>
  `${ms.toLocaleString("en-US", { maximumFractionDigits: ms < 10 ? 2 : 0 })} ms`;

export const verdict = (figure: string, missed: boolean): string => (missed ? `${figure} **missed**` : figure);

export const printLine = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

export function printHead(...cells: string[]): void {
  console.log();
  printLine(...cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}
