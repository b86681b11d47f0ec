import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";

/** Leads from a Unix socket, which can be reached from the window's private network, to a loopback port outside it. */
export async function startBridge(socket: string, port: number) {
  const connections = new Set<Socket>();
  let isCut = false;
  const server = createServer((inside) => {
    if (isCut) return void inside.destroy();
    const outside = connect({ host: "127.0.0.1", port, noDelay: true });
    connections.add(inside);
    pipeline(inside, outside, inside, () => {
      connections.delete(inside);
      outside.destroy();
    });
  });
  await once(server.listen(socket), "listening");

  function cut(): () => void {
    isCut = true;
    for (const connection of connections) connection.destroy();
    return () => {
      isCut = false;
    };
  }
  return {
    cut,
    async close(): Promise<void> {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
