#!/usr/bin/env node
import { unexpected } from "./failure.js";
import { processIo } from "./io.js";
import { main } from "./main.js";
import { Printer } from "./output/printer.js";
import { secretsIn } from "./output/secrets.js";

const argv = process.argv.slice(2);
const io = processIo();

process.on("uncaughtException", (error) => {
  const { message, exitCode } = unexpected(error);
  new Printer(io, secretsIn(argv, io.env), () => {}).error(message);
  process.exit(exitCode);
});

// `main` has flushed its output. A read of standard input that was interrupted would keep the process alive.
process.exit(await main(argv, io));
