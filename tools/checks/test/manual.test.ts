import { describe, expect, test } from "vitest";
import { untestedExamples } from "../src/examples.js";
import { linkFaults } from "../src/links.js";
import { parsePage, readManual } from "../src/markdown.js";
import { listFiles, readFiles } from "../src/repository.js";
import { docExampleFaults, sampleFaults } from "../src/samples.js";

const page = (...lines) => [{ path: "docs/page.md", text: lines.join("\n") }];

describe("the manual", () => {
  const manual = readManual();

  test("is found", () => {
    const paths = manual.map(({ path }) => path);
    expect(paths).toEqual(expect.arrayContaining(["README.md", "docs/packages.md", "packages/client/README.md"]));
  });

  test("has only samples that type-check", { timeout: 240_000 }, () => {
    expect(sampleFaults(manual)).toEqual([]);
  });

  test("has no sample under a language that escapes that check", () => {
    const languages = new Set(manual.flatMap(({ text }) => parsePage(text).blocks.map(({ language }) => language)));
    expect(["ts", "tsx", "sh", "console", "text", "json", "jsonl"]).toEqual(expect.arrayContaining([...languages]));
  });

  test("opens with the quickstart that the tests run", () => {
    const [readme, example] = readFiles(/^(README\.md|examples\/quickstart\.ts)$/);
    expect(parsePage(readme.text).blocks.find(({ language }) => language === "ts").code).toBe(example.text);
  });

  test("lists every page in the README", () => {
    const { links } = parsePage(manual.find(({ path }) => path === "README.md").text);
    const pages = manual.map(({ path }) => path).filter((path) => path.startsWith("docs/"));
    expect(pages.filter((path) => !links.some(({ target }) => target === path))).toEqual([]);
  });

  test("has only links that resolve", () => {
    expect(linkFaults(manual)).toEqual([]);
  });

  test("has only examples that a test runs", () => {
    const tests = readFiles(/^(examples|tools\/(?!checks\/)[^/]+)\/(.+\/)?test\/.+\.tsx?$/);
    expect(untestedExamples(listFiles(), tests)).toEqual([]);
  });
});

test("a sample's error is reported by page and line, and samples share no variables", { timeout: 240_000 }, () => {
  const first = ["```ts", "const id = host.clientId;", "host.fly();", "```"];
  const second = ["- In a list:", "  ```tsx", "  console.log(id);", "  ```"];
  expect(sampleFaults(page("# Title", ...first, ...second, "```sh", "not code", "```"))).toEqual([
    expect.stringMatching(/^docs\/page.md:4 .*'fly'/),
    expect.stringMatching(/^docs\/page.md:8 .*'id'/),
  ]);
});

test("each @example in the packages type-checks", { timeout: 240_000 }, () => {
  const sources = readFiles(/^packages\/[^/]+\/src\/.+\.ts$/).filter(({ text }) => text.includes("@example"));
  const lines = ["/**", " * @example", " * const ok = unwrap(await host.ready());", " * ok.fly();", " */", "let a;"];
  const faulty = { path: "faulty.ts", text: lines.join("\n") };

  expect(sources.map(({ path }) => path)).toContain("packages/client/src/connection/connect.ts");
  expect(docExampleFaults([...sources, faulty])).toEqual([expect.stringMatching(/^faulty.ts:4 .*'fly'/)]);
});

test("a link to a missing file or heading is reported by page and line", () => {
  const good = "[a](#whats-in-dist) [b](../LICENSE) [c](../examples/) [d](https://example.com) `[e](code.md)`";
  const bad = ["[f](gone.md)", "[g](#gone)", "", "| a |", "|---|", "| [h](../.changeset/README.md#gone) |"];
  expect(linkFaults(page("# What's in `dist`?", good, ...bad))).toEqual([
    "docs/page.md:3 links to gone.md: no such file",
    "docs/page.md:4 links to #gone: no such heading",
    "docs/page.md:8 links to ../.changeset/README.md#gone: no such heading",
  ]);
});

test("an example that only a comment names is reported", () => {
  const paths = ["examples/one.ts", "examples/two/main.ts", "examples/three.ts", "examples/package.json"];
  const text = 'import "../one.js"; run("examples/two/main.ts"); // "../three.js"';
  expect(untestedExamples(paths, [{ path: "examples/test/a.test.ts", text }])).toEqual(["three"]);
});
