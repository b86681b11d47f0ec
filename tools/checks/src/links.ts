import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { parsePage } from "./markdown.js";
import { listFiles, repository, type TextFile } from "./repository.js";

/** One line for each relative link that leads to no file of the repository, or to no heading. */
export function linkFaults(pages: readonly TextFile[]): string[] {
  const files = listFiles();
  const textOf = (path: string) =>
    pages.find((page) => page.path === path)?.text ?? readFileSync(join(repository, path), "utf8");

  function faultOf(from: string, target: string): string | undefined {
    if (/^[a-z][a-z\d+.-]*:/i.test(target)) return undefined;
    const [file = "", anchor] = target.split("#").map(decodeURIComponent);
    const path = file === "" ? from : posix.join(posix.dirname(from), file).replace(/\/$/, "");
    const exists = [from, "."].includes(path) || files.some((each) => each === path || each.startsWith(`${path}/`));
    if (!exists) return "no such file";
    if (!anchor || !path.endsWith(".md")) return undefined;
    return parsePage(textOf(path)).anchors.includes(anchor) ? undefined : "no such heading";
  }

  return pages.flatMap(({ path, text }) =>
    parsePage(text).links.flatMap(({ target, line }) => {
      const fault = faultOf(path, target);
      return fault ? [`${path}:${line} links to ${target}: ${fault}`] : [];
    }),
  );
}
