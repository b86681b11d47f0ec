import { expect, test } from "vitest";
import { isInternal, readManifests } from "../../src/repository.js";
import { writeFiles } from "../support.js";
import { CONSUMERS, fullProject } from "./project.js";

const entries = [...readManifests().values()].flatMap(({ name, exports }) =>
  Object.keys(exports)
    .filter((subpath) => !isInternal(subpath) && !subpath.endsWith(".json"))
    .map((subpath) => name + subpath.slice(1)),
);

/** These hand the app Node's own objects, such as an HTTP request, so only an app with `@types/node` can use them. */
const NEED_NODE_TYPES = ["@ahp/host/node"];

function projectWithEveryEntry(consumer = "node") {
  const project = fullProject();
  const hasNodeTypes = CONSUMERS[consumer].files.length > 0;
  const usable = entries.filter((name) => hasNodeTypes || !NEED_NODE_TYPES.includes(name));
  const lines = usable.map((name, index) => `export * as entry${index} from "${name}";`);
  writeFiles(project.folder, { "every-entry.ts": lines.join("\n") });
  return project;
}

test("every entry point loads with no output, where no code may be generated", async () => {
  expect(entries).toEqual(expect.arrayContaining(["@ahp/client", "@ahp/serializer-ajv/compile"]));
  const project = projectWithEveryEntry();
  await project.compile("every-entry.ts");
  expect(await project.node(["--disallow-code-generation-from-strings", "every-entry.js"])).toBe("");
});

test.each([
  ...Object.keys(CONSUMERS).map((consumer) => ["7", consumer]),
  ...["5.9", "6"].flatMap((typescript) => ["browser", "node"].map((consumer) => [typescript, consumer])),
])("TypeScript %s accepts every entry point, with the settings for %s", (typescript, consumer) =>
  projectWithEveryEntry(consumer).compile("every-entry.ts", { typescript, consumer }),
);

test("TypeScript 5.0 checks an app, with skipLibCheck", () =>
  fullProject().compile("streamed-turn.ts", { typescript: "5.0", consumer: "browser", skipLibCheck: true }));

test("CommonJS can import the packages under `nodenext`, but not under `node16`", async () => {
  const project = fullProject();
  writeFiles(project.folder, { "extension.cts": 'export { connect } from "@ahp/client";' });
  await project.compile("extension.cts");
  await expect(project.compile("extension.cts", { module: "node16" })).rejects.toThrow("TS1479");
});
