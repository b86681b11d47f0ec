// Runs the real agent as a child that shares its input and output, as Gemini CLI does. The child outlasts SIGTERM.
import { spawn } from "node:child_process";

const keepGoing = "data:text/javascript,process.on('SIGTERM', () => {})";
const env = { ...process.env, LAUNCHER_PID: String(process.pid) };
spawn(process.execPath, ["--import", keepGoing, ...process.argv.slice(2)], { env, stdio: "inherit" });
