import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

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

/** Bundles the built packages for a browser, and gives the gzipped size and each file's minified share. */
export async function weigh({ source }: Bundle): Promise<{ bytes: number; files: [path: string, bytes: number][] }> {
  const { outputFiles, metafile } = await build({
    stdin: { contents: source, resolveDir: fileURLToPath(new URL("..", import.meta.url)) },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    // The repository's own tsconfig would send the imports to source.
    tsconfigRaw: {},
    metafile: true,
    write: false,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return {
    bytes: gzipSync(Buffer.concat(outputFiles.map((file) => file.contents)), { level: 9 }).length,
    files: inputs.map(([path, input]): [string, number] => [path, input.bytesInOutput]).sort((a, b) => b[1] - a[1]),
  };
}

export const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(2)} kB`;
