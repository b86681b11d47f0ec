import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig, type IConfigFile } from "@microsoft/api-extractor";
import { type ExportTarget, isInternal, type Manifest } from "./repository.js";

export interface EntryPoint {
  /** Such as `client` or `client.node`. */
  readonly name: string;
  readonly packageFolder: string;
  readonly types: string;
}

export interface ApiReport {
  readonly name: string;
  readonly text: string;
  readonly faults: string[];
}

/** One for each public subpath and export condition that has types. */
export function entryPoints(packageFolder: string, manifest: Manifest): EntryPoint[] {
  const walk = (steps: string[], target: ExportTarget): EntryPoint[] => {
    if (typeof target === "string") return [];
    if (typeof target.types === "string") {
      return [{ name: steps.join("."), packageFolder, types: join(packageFolder, target.types) }];
    }
    return Object.entries(target).flatMap(([key, inner]) =>
      isInternal(key)
        ? []
        : walk([...steps, ...key.split("/").filter((step) => ![".", "default"].includes(step))], inner),
    );
  };
  return walk([manifest.name.replace(/^@.+\//, "")], manifest.exports);
}

/** Reads the built declarations, so it reports what users get. Throws if one names a type that was stripped. */
export function apiReports(entries: readonly EntryPoint[]): ApiReport[] {
  const folder = mkdtempSync(join(tmpdir(), "ahp-api-"));
  try {
    let compilerState: CompilerState | undefined;
    return entries.map((entry) => {
      const config = configure(entry, entries, folder);
      compilerState ??= CompilerState.create(config, { additionalEntryPoints: entries.map(({ types }) => types) });
      const faults: string[] = [];
      const unexported = new Set<string>();
      Extractor.invoke(config, {
        compilerState,
        localBuild: true,
        messageCallback(message) {
          message.handled = true;
          if (message.category === "console" || String(message.logLevel) === "none") return;
          const [, symbol] = /^The symbol "(.+)" needs to be exported/.exec(message.text) ?? [];
          if (symbol) unexported.add(symbol);
          else faults.push(message.formatMessageWithLocation(join(entry.packageFolder, "../..")));
        },
      });
      const report = readFileSync(join(folder, `${entry.name}.api.md`), "utf8");
      return { name: entry.name, text: report + unexportedSection(unexported), faults };
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** API Extractor's own warnings hold line numbers, which would change the report when the API had not. */
function unexportedSection(names: ReadonlySet<string>): string {
  if (names.size === 0) return "";
  const items = [...names].sort().map((name) => `- \`${name}\`\n`);
  return `\n## Named by public signatures, but not exported here\n\n${items.join("")}`;
}

function configure(entry: EntryPoint, all: readonly EntryPoint[], reportFolder: string): ExtractorConfig {
  const compilerOptions = {
    module: "nodenext",
    lib: ["es2023", "esnext.disposable", "dom"],
    strict: true,
    skipLibCheck: true,
  };
  const configObject = {
    projectFolder: entry.packageFolder,
    mainEntryPointFilePath: entry.types,
    compiler: { skipLibCheck: true, overrideTsconfig: { compilerOptions, files: all.map(({ types }) => types) } },
    apiReport: {
      enabled: true,
      includeForgottenExports: true,
      reportFileName: entry.name,
      reportFolder,
      reportTempFolder: join(reportFolder, "new"),
    },
    newlineKind: "lf",
    messages: {
      compilerMessageReporting: { default: { logLevel: "error" } },
      extractorMessageReporting: {
        default: { logLevel: "error" },
        "ae-missing-release-tag": { logLevel: "none" },
        "ae-undocumented": { logLevel: "none" },
      },
      tsdocMessageReporting: { default: { logLevel: "none" } },
    },
  };
  return ExtractorConfig.prepare({
    configObject: configObject as IConfigFile,
    configObjectFullPath: undefined,
    packageJsonFullPath: join(entry.packageFolder, "package.json"),
  });
}
