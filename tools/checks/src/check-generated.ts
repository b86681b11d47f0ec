import { execSync } from "node:child_process";
import { filesChangedBy } from "./changed-files.js";
import { repository } from "./repository.js";

const changed = filesChangedBy(() => execSync("pnpm run generate", { cwd: repository, stdio: "inherit" }));

if (changed.length === 0) console.log("The generated files are up to date.");
else {
  console.error(`These files were out of date, and have been generated again. Commit them:\n${changed.join("\n")}`);
  process.exitCode = 1;
}
