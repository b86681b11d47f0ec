import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import type { TestHost } from "@ahp/testing";
import { serveWebSocket } from "@ahp/testing/node";
import { build, defaultClientConditions } from "vite";

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  // The user may enter any host. An app that knows its own should name it here.
  "connect-src ws: wss:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ");

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Builds in memory, and gives each file's content by its path. */
async function buildPage(hostUrl: string): Promise<Map<string, string | Uint8Array>> {
  const built = await build({
    root: fileURLToPath(new URL("..", import.meta.url)),
    configFile: false,
    logLevel: "error",
    define: { "import.meta.env.VITE_HOST_URL": JSON.stringify(hostUrl) },
    // The Markdown parser's browser build decodes entities through `innerHTML`, which the policy forbids.
    resolve: { conditions: ["worker", ...defaultClientConditions] },
    // The policy allows no `data:` URLs.
    build: { write: false, assetsInlineLimit: 0 },
  });
  if (!("output" in built)) throw new Error("Vite gave no single bundle.");
  return new Map(built.output.map((file) => [`/${file.fileName}`, file.type === "chunk" ? file.code : file.source]));
}

/** Serves the page and its host on free loopback ports. */
export async function serve(testHost: TestHost) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const socket = await serveWebSocket(testHost, { allowedOrigins: [url] });
  const files = await buildPage(socket.url);

  server.on("request", (request, response) => {
    const [requested = "/"] = request.url?.split("?") ?? [];
    const path = requested === "/" ? "/index.html" : requested;
    const file = files.get(path);
    response.writeHead(file ? 200 : 404, {
      "Content-Type": (file && CONTENT_TYPES[extname(path)]) ?? "text/plain",
      "Content-Security-Policy": CONTENT_SECURITY_POLICY,
      "X-Content-Type-Options": "nosniff",
    });
    response.end(file ?? "Not found.\n");
  });

  async function close() {
    server.close().closeAllConnections();
    await socket.close();
  }

  return { url, close };
}
