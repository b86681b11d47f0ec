// A store in a process of its own. Each message is a call: `["open", path]`, or a method's name and its argument.
import { sqliteStore } from "@ahp/store-sqlite";

let store = {};

process.on("message", ([method, argument]) => {
  try {
    if (method === "open") store = sqliteStore(argument);
    process.send({ value: store[method]?.(argument) });
  } catch (error) {
    process.send({ problem: error.problem ?? error.message });
  }
});
