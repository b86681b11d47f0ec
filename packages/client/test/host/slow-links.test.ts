import { connect, createTerminal, type TransportReceiver } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { failure } from "../support/samples.js";
import { greetedHost, scriptedHost } from "../support/scripted.js";

const BYTES_PER_SECOND = 100_000;

/** Passes frames in order at a fixed rate, and tells of each second's piece of a large one. */
function throttle(clock, deliver, progress) {
  let last = Promise.resolve();
  const second = () => new Promise((resolve) => clock.setTimer(1_000, resolve));
  return (frame) => {
    last = last.then(async () => {
      for (let left = frame.length; left > BYTES_PER_SECOND; left -= BYTES_PER_SECOND) {
        await second();
        progress();
      }
      deliver(frame);
    });
    return last;
  };
}

function overSlowLink(reportsProgress) {
  const clock = new FakeClock();
  const testHost = new TestHost({ clock });
  const transport = async (signal) => {
    const inner = await testHost.transport(signal);
    let receiver: TransportReceiver;
    const progress = () => reportsProgress && receiver.progress();
    return {
      start(given) {
        receiver = given;
        inner.start({ ...given, frame: throttle(clock, given.frame, progress) });
      },
      send: throttle(clock, (frame) => inner.send(frame), progress),
      close: () => inner.close(),
    };
  };
  const host = connect({ clock, transport });
  onTestFinished(() => Promise.all([host.close(), testHost.close()]));
  const { chat } = testHost.addSession();
  const draft = (length) => ({
    type: "chat/draftChanged",
    draft: { text: "x".repeat(length), origin: { kind: "user" } },
  });
  return { clock, testHost, host, chat, draft };
}

test("a 4 MB chat loads in about 40 s at 100 kB/s, with default options", async () => {
  const { clock, testHost, host, chat, draft } = overSlowLink(true);
  testHost.emit(chat, draft(4e6));
  const ready = host.channel("chat", chat).ready();
  await clock.advance(42_000);
  expect({ ok: (await ready).ok, ...host.state.getSnapshot() }).toMatchObject({ ok: true, generation: 1 });
});

test("a 4 MB dispatch is sent and echoed at that rate too", async () => {
  const { clock, host, chat, draft } = overSlowLink(true);
  const outcome = host.channel("chat", chat).dispatch(draft(4e6));
  await clock.advance(85_000);
  expect({ ok: (await outcome).ok, ...host.state.getSnapshot() }).toMatchObject({ ok: true, generation: 1 });
});

test("a feature's default timeout waits behind a slow frame too", async () => {
  const { clock, testHost, host, chat, draft } = overSlowLink(true);
  testHost.emit(chat, draft(4e6));
  host.channel("chat", chat);
  await clock.advance(1_000);
  const created = createTerminal(host);
  await clock.advance(42_000);
  expect((await created).ok).toBe(true);
});

test("a timeout that the caller gives is firm", async () => {
  const { clock, testHost, host, chat, draft } = overSlowLink(true);
  testHost.emit(chat, draft(4e6));
  const ready = host.channel("chat", chat).ready({ timeoutMs: 5_000 });
  await clock.advance(5_000);
  expect(await ready).toMatchObject(failure("Timeout"));
});

test.each([4e6, 12e6])(
  "where the transport sees no progress, each retry waits longer, until %i bytes pass",
  async (size) => {
    const { clock, testHost, host, chat, draft } = overSlowLink(false);
    testHost.emit(chat, draft(size));
    const channel = host.channel("chat", chat);
    await clock.advance(400_000);
    expect(channel.getSnapshot().status).toBe("live");
  },
);

test("a busy host's small frames do not hold off a call's timeout", async () => {
  const clock = new FakeClock();
  await using testHost = new TestHost({ clock });
  testHost.handle("listSessions", () => new Promise(() => {}));
  const transport = async (signal) => {
    const inner = await testHost.transport(signal);
    const frame = (receiver) => (data) => [receiver.progress(), receiver.progress(), receiver.frame(data)];
    return { ...inner, start: (receiver) => inner.start({ ...receiver, frame: frame(receiver) }) };
  };
  await using host = connect({ clock, transport, keepAlive: { intervalMs: 500 } });
  const outcome = host.request("listSessions", {});
  await clock.advance(31_000);
  expect(await outcome).toMatchObject(failure("Timeout"));
});

test.each([
  ["the client", { openTimeoutMs: 60_000 }, undefined],
  ["the transport", {}, { openTimeoutMs: 60_000 }],
])("a limit that is set on %s holds for both", async (_, options, limits) => {
  const transport = Object.assign(
    vi.fn(() => new Promise(() => {})),
    { limits },
  );
  const rig = await scriptedHost({ transport, ...options });
  await rig.clock.advance(59_000);
  expect({ status: rig.status, given: transport.mock.calls[0][1] }).toMatchObject({
    status: "connecting",
    given: { openTimeoutMs: 60_000 },
  });
  await rig.clock.advance(1_000);
  expect(rig.status).toBe("reconnecting");
});

test.each([
  ["window", "online"],
  ["window", "pageshow"],
  ["document", "visibilitychange"],
])("in a browser, a waiting retry starts at once on the %s's %s, and only a waiting one", async (where, type) => {
  const page = { window: new EventTarget(), document: new EventTarget() };
  onTestFinished(() => vi.unstubAllGlobals());
  vi.stubGlobal("document", page.document);
  for (const verb of ["addEventListener", "removeEventListener"])
    vi.stubGlobal(verb, page.window[verb].bind(page.window));
  const rig = await greetedHost();
  await rig.socket.cut();
  for (const _ of [1, 2]) page[where].dispatchEvent(new Event(type));
  await rig.clock.advance(1_000);
  expect(rig.sockets).toHaveLength(2);
  await rig.socket.cut();
  page[where].dispatchEvent(new Event(type));
  await rig.clock.settle();
  expect(rig.sockets).toHaveLength(3);
});
