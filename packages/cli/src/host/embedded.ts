import { randomUUID } from "node:crypto";

/** A test host on a loopback socket, whose token keeps out this machine's other users. */
export async function startEmbeddedHost(): Promise<{ url: string; token: string; close(): Promise<void> }> {
  const [{ TestHost }, { serveWebSocket }] = await Promise.all([import("@ahp/testing"), import("@ahp/testing/node")]);
  const host = new TestHost();
  const token = randomUUID();
  const server = await serveWebSocket(host, { token });
  return {
    url: server.url,
    token,
    async close() {
      await server.close();
      await host.close();
    },
  };
}
