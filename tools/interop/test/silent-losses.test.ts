import { openSession, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";
import { expect, test } from "vitest";
import { COUNTING, GREETING } from "../src/index.js";
import { connectTo, failure, PATIENCE_MS, until, untilStatus } from "./support/client.js";
import { newSession, startCounting, untilSaved, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

test("a token with a lifetime serves a turn", async () => {
  const { send } = await newSession(vscode, { connection: { auth: () => ({ token: "timed", expiresIn: 7200 }) } });
  expect(unwrap(await send("Hello").wait()).text).toBe(GREETING);
});

/** Opens real sockets. Once `stallNext` is called, the next one keeps its handshake back and never closes by itself. */
function stallingTransport() {
  const open = webSocket(vscode.url, { openTimeoutMs: PATIENCE_MS });
  let stalled: (socket: object) => void;
  return {
    stallNext: () => new Promise((resolve) => (stalled = resolve)),
    async transport(signal) {
      const socket = await open(signal);
      const tell = stalled;
      stalled = undefined;
      if (!tell) return socket;
      const land = (frame) =>
        new Promise((answered) => {
          socket.start({ frame: answered, closed: answered });
          socket.send(frame);
        });
      return {
        start() {},
        close: async () => {},
        send: (frame) => tell({ land: () => land(frame), close: () => socket.close() }),
      };
    },
  };
}

test("an abandoned reconnect that lands after the next one takes no action away", async () => {
  const { transport, stallNext } = stallingTransport();
  const { host, session, send, expectAllFresh } = await newSession(vscode, { connection: { transport } });
  const other = unwrap(await openSession((await connectTo(vscode.url)).host, session.uri));
  const { turn, finish } = await startCounting(vscode, send);

  const stalling = stallNext();
  void host.reconnect();
  const stalled = await stalling;
  unwrap(await host.reconnect());
  expect(JSON.parse(await stalled.land()).result.type).toBe("replay");
  unwrap(await other.rename("Renamed meanwhile"));
  finish();
  await until(other.chat, ({ state }) => state.turns.length === 1);
  await stalled.close();

  expect(unwrap(await turn.wait())).toMatchObject({ status: "completed", text: COUNTING });
  expect(session.getSnapshot()).toMatchObject({ status: "live", state: { title: "Renamed meanwhile" } });
  await expectAllFresh();
});

test("after a restart, a session that another client disposes of ends, although no app has listed the sessions", async () => {
  const { host, folder, session, chat, send } = await newSession(vscode);
  unwrap(await send("Hello").wait());
  await untilSaved(vscode, folder, GREETING);
  await vscode.restart();
  await until(host.state, ({ generation }) => generation > 1);
  await untilStatus(chat, "live");
  const { turn } = await startCounting(vscode, send);

  const other = await connectTo(vscode.url);
  unwrap(await other.host.request("disposeSession", { channel: session.uri }));
  expect(await turn.wait()).toMatchObject(failure("NotFound"));
  expect([session.getSnapshot().status, chat.getSnapshot().status]).toEqual(["ended", "ended"]);
});
