import { expect, test } from "vitest";
import { bundles, sharesOf } from "../src/bundles.js";

test.each(bundles)("the files of $name are the browser's source files", async (bundle) => {
  const paths = (await sharesOf(bundle)).map(([path]) => path);
  expect(paths).toContainEqual(expect.stringContaining("packages/client/src/"));
  expect(paths).toContainEqual(expect.stringContaining("packages/transport-ws/src/"));
  expect(paths.filter((path) => path.includes("/src/node/"))).toEqual([]);
});
