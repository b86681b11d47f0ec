// Run this whenever methods.ts changes: tsx examples/extension-method/build.ts
import { writeFileSync } from "node:fs";
import { compileWire } from "@ahp/serializer-ajv/compile";
import { schemas } from "./methods.js";

const { js, dts } = compileWire(schemas);
writeFileSync(new URL("generated/wire.js", import.meta.url), js);
writeFileSync(new URL("generated/wire.d.ts", import.meta.url), dts);
