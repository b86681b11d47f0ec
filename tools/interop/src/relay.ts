import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { pipeline, Transform } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

/** A network that fails on demand, between clients and a host. */
export interface Relay {
  /** A `ws://` URL on loopback. */
  readonly url: string;
  /** Breaks every connection, with no closing handshake. New ones still get through. */
  cut(): void;
  /** Breaks every connection, and each new one until `restore`. */
  block(): void;
  restore(): void;
  /** From now on, holds each chunk back for this long, in either direction. */
  delay(ms: number): void;
  close(): Promise<void>;
}

/** Passes bytes between a loopback port and the Unix socket at `target`. */
export async function startRelay(target: string): Promise<Relay> {
  const clients = new Set<Socket>();
  let isBlocked = false;
  let delayMs = 0;

  /** Chunks wait side by side, so that the delays don't add up, and leave in order. */
  function delayLine(): Transform {
    let passed: Promise<unknown> | undefined;
    return new Transform({
      transform(chunk, _encoding, done) {
        if (!delayMs && !passed) return done(null, chunk);
        passed = Promise.all([passed, sleep(delayMs)]).then(() => this.push(chunk));
        done();
      },
      flush: (done) => void Promise.resolve(passed).then(() => done()),
    });
  }

  const server = createServer({ noDelay: true }, (client) => {
    if (isBlocked) return void client.destroy();
    const host = connect(target);
    clients.add(client);
    pipeline(client, delayLine(), host, delayLine(), client, () => {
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
    delay(ms) {
      delayMs = ms;
    },
    async close() {
      cut();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
