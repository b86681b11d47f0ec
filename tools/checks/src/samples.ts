import { join, posix, relative, sep } from "node:path";
import ts from "typescript";
import { docExamples, withImports } from "./doc-examples.js";
import { parsePage } from "./markdown.js";
import { importableNames, readManifests, repository, type TextFile } from "./repository.js";

/** Samples are compiled as if they lay here, where React resolves as well as all that the workspace's root has. */
const FOLDER = join(repository, "examples/web-chat").replaceAll(sep, "/");

const EXTENSIONS: Record<string, string> = { ts: "ts", typescript: "ts", tsx: "tsx" };

/** What a sample may use without declaring it. */
const FREE_VARIABLES = `
declare const url: string, token: string, uri: string, signal: AbortSignal;
declare const host: import("@ahp/client").HostConnection;
declare const session: import("@ahp/client").SessionHandle;
declare const chat: import("@ahp/client").ChatHandle;
declare const turn: import("@ahp/client").TurnHandle;
declare const agents: import("@ahp/host").Agent[];`;

interface Sample {
  /** The page or source file that holds it. */
  readonly path: string;
  readonly line: number;
  readonly code: string;
  readonly extension: string;
}

/** A sample whose first line is a comment such as `// bot.ts` has that name, by which others can import it. */
export const fileNameOf = (code: string): string | undefined => /^\/\/ ([\w-]+\.ts)\n/.exec(code)?.[1];

/** Type-checks each TypeScript block of these pages as a module of its own, and gives one line for each error. */
export function sampleFaults(pages: readonly TextFile[]): string[] {
  return faultsOf(
    pages.flatMap(({ path, text }) =>
      parsePage(text).blocks.flatMap(({ language, code, line }) => {
        const extension = EXTENSIONS[language];
        return extension ? [{ path, line, code, extension }] : [];
      }),
    ),
  );
}

/** The same for each `@example` in these source files. */
export function docExampleFaults(sources: readonly TextFile[]): string[] {
  const entryPointOf = exportedNames();
  return faultsOf(
    sources.flatMap((source) =>
      docExamples(source).map(({ code, line }) => ({
        path: source.path,
        line,
        code: withImports(code, entryPointOf),
        extension: "tsx",
      })),
    ),
  );
}

function faultsOf(list: readonly Sample[]): string[] {
  const free = { path: "free variables", line: 0, code: FREE_VARIABLES, extension: "d.ts" };
  const samples = new Map(
    [free, ...list].map((sample, index) => [
      posix.join(FOLDER, fileNameOf(sample.code) ?? `sample-${index}.${sample.extension}`),
      sample,
    ]),
  );
  const program = programOf(samples);
  const diagnostics = [...samples.keys()].flatMap((path) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
  return [...program.getOptionsDiagnostics(), ...diagnostics].map(({ file, start = 0, messageText }) => {
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    if (!file) return message;
    const { path, line } = samples.get(file.fileName) ?? { path: relative(repository, file.fileName), line: 1 };
    return `${path}:${line + file.getLineAndCharacterOfPosition(start).line} ${message}`;
  });
}

/** Each name that a public entry point exports, with one entry point that does. */
function exportedNames(): Map<string, string> {
  const entryPoints = [...readManifests().values()]
    .flatMap(importableNames)
    .filter((name) => !/\/internal\b|\.json$|\*/.test(name));
  const path = posix.join(FOLDER, "entry-points.ts");
  const program = programOf(
    new Map([[path, { code: entryPoints.map((name) => `export * from "${name}";`).join("") }]]),
  );
  const checker = program.getTypeChecker();
  const statements = program.getSourceFile(path)?.statements.filter(ts.isExportDeclaration) ?? [];
  return new Map(
    statements.flatMap(({ moduleSpecifier }, index) => {
      const module = moduleSpecifier && checker.getSymbolAtLocation(moduleSpecifier);
      return module ? checker.getExportsOfModule(module).map(({ name }) => [name, entryPoints[index] ?? ""]) : [];
    }),
  );
}

function programOf(files: ReadonlyMap<string, { readonly code: string }>): ts.Program {
  const options = compilerOptions();
  const host = ts.createCompilerHost(options);
  host.fileExists = (path) => files.has(path) || ts.sys.fileExists(path);
  host.readFile = (path) => files.get(path)?.code ?? ts.sys.readFile(path);
  return ts.createProgram([...files.keys()], options, host);
}

function compilerOptions(): ts.CompilerOptions {
  const path = join(repository, "tsconfig.json");
  const { config } = ts.readConfigFile(path, ts.sys.readFile);
  return {
    ...ts.parseJsonConfigFileContent(config, ts.sys, repository, undefined, path).options,
    jsx: ts.JsxEmit.ReactJSX,
    moduleDetection: ts.ModuleDetectionKind.Force,
    noUnusedLocals: false,
    noUnusedParameters: false,
    // The imports that are added to an example don't say which names are types.
    verbatimModuleSyntax: false,
  };
}
