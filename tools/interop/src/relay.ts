import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";

/** A network that fails on demand, between clients and a host. */
export interface Relay {
  /** A `ws://` URL on loopback. */
  readonly url: string;
  /** Breaks every connection, with no closing handshake. New ones still get through. */
  cut(): void;
  /** Breaks every connection, and each new one until `restore`. */
  block(): void;
  restore(): void;
  close(): Promise<void>;
}

/** Passes bytes between a loopback port and the Unix socket at `target`. */
export async function startRelay(target: string): Promise<Relay> {
  const clients = new Set<Socket>();
  let isBlocked = false;

  const server = createServer({ noDelay: true }, (client) => {
    if (isBlocked) return void client.destroy();
    const host = connect(target);
    clients.add(client);
    pipeline(client, host, client, () => {
      clients.delete(client);
      host.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const cut = () => {
    for (const client of clients) client.destroy();
  };
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    block() {
      isBlocked = true;
      cut();
    },
    restore() {
      isBlocked = false;
    },
    async close() {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
