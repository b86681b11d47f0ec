// An agent that a test plays: it joins its standard input and output to the test's socket, after a line about itself.
import { connect } from "node:net";

const test = connect(process.argv[2]);
test.write(`${JSON.stringify({ pid: process.pid, cwd: process.cwd(), env: process.env })}\n`);
process.stdin.pipe(test).pipe(process.stdout);
test.on("close", () => process.stdout.write("", () => process.exit()));
