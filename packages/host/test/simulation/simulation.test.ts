import { PATHS } from "../../../client/test/simulation/paths.js";
import { testSeeds } from "../../../client/test/simulation/suite.js";
import { SimulatedHost } from "./simulated-host.js";

/** This host has no terminals, and a client needs a new id only on VS Code's. */
const paths = [...PATHS.filter((path) => !/terminal|new client id/.test(path)), "restart: crash", "restart: graceful"];

testSeeds("spec", { hostFor: (world) => new SimulatedHost(world), paths });
