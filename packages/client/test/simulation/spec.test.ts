import { testSeeds } from "./suite.js";

testSeeds("spec");
