// An agent that a test plays: it joins its standard input and output to the test's socket, after a line about itself.
import { connect } from "node:net";

const test = connect(process.argv[2]);
test.write(`${JSON.stringify({ pid: process.pid, cwd: process.cwd(), env: process.env })}\n`);
// Behind a launcher it lingers, and only says that its input has ended.
const lingers = "LAUNCHER_PID" in process.env;
if (lingers) process.stdin.on("end", () => test.write(`${JSON.stringify({ method: "inputEnded", params: {} })}\n`));
process.stdin.pipe(test, { end: !lingers }).pipe(process.stdout);
test.on("close", () => process.stdout.write("", () => process.exit()));
