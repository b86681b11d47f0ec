import { pathsFor } from "../../../client/test/simulation/paths.js";
import { testSeeds } from "../../../client/test/simulation/suite.js";
import { SimulatedHost } from "./simulated-host.js";

/** This host has no terminals. */
const paths = [...pathsFor("spec").filter((path) => !path.includes("terminal")), "restart: crash", "restart: graceful"];

testSeeds("spec", { hostFor: (world) => new SimulatedHost(world), paths });
