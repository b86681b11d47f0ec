import type { TestHostOptions } from "@ahp/testing";
import type { ServeOptions } from "@ahp/testing/node";

/** The deterministic host, on a loopback socket. It is loaded only by the commands that run it. */
export async function startTestHost(options: TestHostOptions, serveOptions: ServeOptions) {
  const [{ TestHost }, { serveWebSocket }] = await Promise.all([import("@ahp/testing"), import("@ahp/testing/node")]);
  const host = new TestHost(options);
  const server = await serveWebSocket(host, serveOptions);
  return {
    host,
    url: server.url,
    async close(): Promise<void> {
      await server.close();
      await host.close();
    },
  };
}
