import { testSeeds } from "./suite.js";

testSeeds("vscode");
