import { join } from "node:path";
import { mapValues } from "./json-schema.js";
import { formatted, json, repository, writeFolder } from "./output.js";
import { buildProtocol } from "./schema/protocol.js";
import { readTypes } from "./schema/read-types.js";
import { abstractionModules } from "./typescript/modules.js";
import { validatorModules } from "./validators/modules.js";

const protocol = buildProtocol(readTypes(join(repository, "types")));

writeFolder("schema", { "ahp.schema.json": json(protocol.schema), "catalog.json": json(protocol.catalog) });
writeFolder("packages/abstractions/src/generated", mapValues(await abstractionModules(protocol), formatted));
writeFolder("packages/serializer-ajv/src/generated", validatorModules(protocol));
