import { parseArgs } from "node:util";
import { bundles, kilobytes, weigh } from "./bundles.js";

const { values } = parseArgs({ options: { files: { type: "boolean" } } });

for (const bundle of bundles) {
  const { bytes, files } = await weigh(bundle);
  const excess = bytes - bundle.budgetBytes;
  const verdict = excess > 0 ? `OVER by ${excess} bytes` : "ok";
  console.log(`${bundle.name}: ${kilobytes(bytes)} of ${kilobytes(bundle.budgetBytes)}, ${verdict}`);
  if (values.files) for (const [path, size] of files) if (size > 0) console.log(`${String(size).padStart(8)} ${path}`);
  if (excess > 0) process.exitCode = 1;
}
