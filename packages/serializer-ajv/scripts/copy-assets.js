// tsc emits neither of these.
import { cpSync } from "node:fs";

const at = (path) => new URL(`../${path}`, import.meta.url);

cpSync(at("src/generated"), at("dist/generated"), { recursive: true });
cpSync(at("../../schema"), at("dist/schema"), { recursive: true });
