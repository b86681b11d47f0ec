import { digest } from "../digest.js";
import type { Contender } from "../jobs.js";

// Only the module that is asked for is loaded, so that the floor runs with none of the SDK in its heap.
const modules = {
  floor: () => import("./floor.js"),
  jsonrpc: () => import("./jsonrpc.js"),
  limits: () => import("./limits.js"),
  multihost: () => import("./multihost.js"),
  sdk: () => import("./sdk.js"),
  validated: () => import("./validated.js"),
};

type Modules = { [Name in keyof typeof modules]: Awaited<ReturnType<(typeof modules)[Name]>> };

/** A module and one of its exports. */
export type ContenderName = { [Name in keyof Modules]: `${Name}.${keyof Modules[Name] & string}` }[keyof Modules];

const [name = "", url = "", job = ""] = process.argv.slice(2);
const [module, member] = name.split(".") as [keyof Modules, never];
const contender: Contender = (await modules[module]())[member];
process.on("disconnect", () => process.exit(1));
const run = await contender(url, JSON.parse(job));
process.send?.({ ...run, outcome: module === "limits" ? run.outcome : digest(run.outcome) }, () => process.exit());
