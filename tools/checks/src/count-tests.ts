// Prints "PASSED FAILED" for a JSON report of vitest. A test that did not run counts as failed.
import { readFileSync } from "node:fs";

interface Report {
  testResults: { name: string; assertionResults: { fullName: string; status: string }[] }[];
}

const { testResults }: Report = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
const tests = testResults.flatMap(({ name, assertionResults }) => assertionResults.map((each) => ({ ...each, name })));
const others = tests.filter(({ status }) => status !== "passed");

for (const { status, name, fullName } of others) console.error(`${status}: ${name} > ${fullName}`);
console.log(`${tests.length - others.length} ${others.length}`);
