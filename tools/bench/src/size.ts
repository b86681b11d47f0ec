import { parseArgs } from "node:util";
import { bundles, kilobytes, sharesOf, weigh } from "./bundles.js";

const { values } = parseArgs({ options: { files: { type: "boolean" } } });

for (const bundle of bundles) {
  const { name, targetBytes, ceilingBytes } = bundle;
  const { bytes } = await weigh(bundle);
  const facts = [kilobytes(bytes)];
  if (targetBytes) facts.push(`target ${kilobytes(targetBytes)} ${bytes > targetBytes ? "MISSED" : "met"}`);
  if (ceilingBytes) facts.push(`ceiling ${kilobytes(ceilingBytes)} ${bytes > ceilingBytes ? "EXCEEDED" : "held"}`);
  console.log(`${name}: ${facts.join("; ")}`);
  if (values.files)
    for (const [path, size] of await sharesOf(bundle)) console.log(`${String(size).padStart(8)} ${path}`);
  if (ceilingBytes && bytes > ceilingBytes) process.exitCode = 1;
}
