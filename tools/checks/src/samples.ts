import { join, posix, relative, sep } from "node:path";
import ts from "typescript";
import { parsePage } from "./markdown.js";
import { repository, type TextFile } from "./repository.js";

/** Samples are compiled as if they lay here, where React resolves as well as all that the workspace's root has. */
const FOLDER = join(repository, "examples/web-chat").replaceAll(sep, "/");

const EXTENSIONS: Record<string, string> = { ts: "ts", typescript: "ts", tsx: "tsx" };

/** What a sample may use without declaring it. */
const FREE_VARIABLES = `
declare const url: string, token: string, uri: string, signal: AbortSignal;
declare const host: import("@ahp/client").HostConnection;
declare const session: import("@ahp/client").SessionHandle;
declare const chat: import("@ahp/client").ChatHandle;
declare const turn: import("@ahp/client").TurnHandle;`;

interface Sample {
  readonly page: string;
  readonly line: number;
  readonly code: string;
}

/** Type-checks each TypeScript block as a module of its own, and gives one line for each error. */
export function sampleFaults(pages: readonly TextFile[]): string[] {
  const samples = new Map<string, Sample>();
  samples.set(posix.join(FOLDER, "free-variables.d.ts"), { page: "free variables", line: 0, code: FREE_VARIABLES });
  for (const { path, text } of pages) {
    for (const { language, code, line } of parsePage(text).blocks) {
      const extension = EXTENSIONS[language];
      if (extension) samples.set(posix.join(FOLDER, `sample-${samples.size}.${extension}`), { page: path, line, code });
    }
  }

  const options = compilerOptions();
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => samples.get(path)?.code ?? ts.sys.readFile(path);
  const program = ts.createProgram([...samples.keys()], options, host);

  const diagnostics = [...samples.keys()].flatMap((path) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
  return [...program.getOptionsDiagnostics(), ...diagnostics].map(({ file, start = 0, messageText }) => {
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    if (!file) return message;
    const { page, line } = samples.get(file.fileName) ?? { page: relative(repository, file.fileName), line: 1 };
    return `${page}:${line + file.getLineAndCharacterOfPosition(start).line} ${message}`;
  });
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
  };
}
