import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";

export interface Bundle {
  readonly name: string;
  readonly targetBytes?: number;
  /** The size that it must not grow past, which holds even while the target is missed. */
  readonly ceilingBytes?: number;
  /** An app's imports, re-exported so that the bundler keeps them. */
  readonly source: string;
}

export const bundles: readonly Bundle[] = [
  {
    name: "`AhpClient` with the WebSocket transport",
    source: `export { AhpClient } from "@ahp/client";
      export { WebSocketTransport } from "@ahp/transport-ws";`,
  },
  {
    name: "`connect` with the WebSocket transport",
    source: `export { connect } from "@ahp/client";
      export { webSocket } from "@ahp/transport-ws";`,
  },
  {
    name: "What the quickstart imports: `connect`, `createSession`, `unwrap`, `webSocket`",
    targetBytes: 36_000,
    ceilingBytes: 52_000,
    source: `export { connect, createSession, unwrap } from "@ahp/client";
      export { webSocket } from "@ahp/transport-ws";`,
  },
];

const inRepository = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const forBrowser = (source: string, options: Pick<BuildOptions, "alias" | "tsconfig" | "tsconfigRaw">) =>
  build({
    stdin: { contents: source, resolveDir: inRepository("tools/bench") },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    metafile: true,
    write: false,
    ...options,
  });

/** The gzipped size in bytes of a browser's bundle of the built packages. */
export async function weigh({ source }: Pick<Bundle, "source">): Promise<{ bytes: number }> {
  // The repository's own tsconfig would send the imports to source.
  const { outputFiles } = await forBrowser(source, { tsconfigRaw: {} });
  return { bytes: gzipSync(Buffer.concat(outputFiles.map((file) => file.contents)), { level: 9 }).length };
}

/** Each source file's share of the minified bundle, largest first. */
export async function sharesOf({ source }: Bundle): Promise<[path: string, bytes: number][]> {
  const { metafile } = await forBrowser(source, {
    tsconfig: inRepository("tsconfig.json"),
    // That tsconfig gives Node's transport.
    alias: { "@ahp/transport-ws": inRepository("packages/transport-ws/src/index.ts") },
  });
  return Object.values(metafile.outputs)
    .flatMap((output) => Object.entries(output.inputs))
    .map(([path, input]): [string, number] => [path, input.bytesInOutput])
    .filter(([, bytes]) => bytes > 0)
    .sort((a, b) => b[1] - a[1]);
}

export const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(2)} kB`;
