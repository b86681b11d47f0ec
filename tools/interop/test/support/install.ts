import { installVsCode } from "../../src/install.js";

/** Installs ahead of the tests, so that no test's timeout has to allow for it. */
export async function setup() {
  await installVsCode();
}
