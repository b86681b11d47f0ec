import { type End, ensure, type Trial } from "./trial.js";

/** Later releases may add rules. */
export type TransportRule =
  | "order"
  | "whole frames"
  | "large frames"
  | "unicode"
  | "binary frames"
  | "frames before start"
  | "local close"
  | "remote close"
  | "closed once"
  | "send after close"
  | "abrupt loss";

export interface Scene {
  readonly subject: End;
  readonly peer: End;
  readonly trial: Trial;
  readonly largeFrameBytes: number;
  sever(): unknown;
}

// Every text frame is JSON with no raw line break, as a serializer's are, so any framing can carry it.
const frameOf = (value: unknown): string => JSON.stringify({ value });
const numbered = (count: number): string[] => Array.from({ length: count }, (_, index) => frameOf(index));
const filler = (length: number): string => "".padEnd(length, "abcdefghijklmnopqrstuvwxyz0123456789_");

/** One to four bytes a character, with those that line readers, trimming and normalizing disturb. */
const AWKWARD_TEXT = "aé€😀 e\u0301\u2028\u2029\u0085\ufeff\u202eשלום 漢字";

function startBoth({ subject, peer }: Scene): void {
  subject.start();
  peer.start();
}

async function exchange(scene: Scene, frames: string[]): Promise<void> {
  const { subject, peer, trial } = scene;
  startBoth(scene);
  await trial.wait("send() to settle", Promise.all([subject.send(frames), peer.send(frames)]));
  await peer.expectFrames(frames);
  await subject.expectFrames(frames);
}

/** The closing end's last words must arrive, and then both ends close with no error. */
async function closeFrom(scene: Scene, closer: End, other: End): Promise<void> {
  const frames = numbered(20);
  startBoth(scene);
  closer.send(frames);
  await scene.trial.wait("close() to resolve", closer.close());
  await other.expectFrames(frames);
  await other.expectCleanClose();
  await closer.expectCleanClose();
  await scene.trial.wait("close() to resolve once closed", scene.subject.close());
}

export const rules: Record<TransportRule, (scene: Scene) => Promise<void>> = {
  // Mixed sizes catch a transport in which a short frame overtakes a long one.
  order: (scene) =>
    exchange(
      scene,
      Array.from({ length: 500 }, (_, index) => frameOf([index, filler(index % 50 === 0 ? 20_000 : 0)])),
    ),

  "whole frames": (scene) =>
    exchange(scene, ["{}", "{}", frameOf("two\nlines\r\n"), frameOf('}{"'), frameOf(filler(200_000)), "{}"]),

  "large frames": (scene) => {
    const large = frameOf(filler(scene.largeFrameBytes - frameOf("").length));
    return exchange(scene, [large, "{}", large]);
  },

  // The long frame puts characters astride the boundaries of a stream's chunks.
  unicode: (scene) => exchange(scene, [frameOf(AWKWARD_TEXT), frameOf(AWKWARD_TEXT.repeat(10_000))]),

  // Every byte value, runs that are not UTF-8, and a view into a larger buffer, as encoders often return.
  async "binary frames"(scene) {
    const { subject, peer, trial } = scene;
    const everyByte = (length: number) => Uint8Array.from({ length }, (_, index) => index % 256);
    const build = () => [
      everyByte(256),
      Uint8Array.of(0xff, 0xfe, 0x00, 0x0a, 0xc3),
      new TextEncoder().encode("{}"),
      everyByte(300).subarray(130, 200),
      everyByte(200_000),
    ];
    startBoth(scene);
    await trial.wait("send() to settle", Promise.all([subject.send(build()), peer.send(build())]));
    await peer.expectBytes(build());
    await subject.expectBytes(build());
  },

  async "frames before start"({ subject, peer, trial }) {
    const frames = numbered(20);
    peer.start();
    peer.send(frames);
    await trial.quiet();
    peer.close();
    await trial.quiet();
    subject.start();
    await subject.expectFrames(frames);
    await subject.closed();
  },

  "local close": (scene) => closeFrom(scene, scene.subject, scene.peer),

  "remote close": (scene) => closeFrom(scene, scene.peer, scene.subject),

  async "closed once"(scene) {
    const { subject, peer, trial } = scene;
    startBoth(scene);
    peer.send(numbered(20));
    await trial.wait("close() to resolve", Promise.all([subject.close(), peer.close(), subject.close()]));
    await subject.closed();
    await trial.wait("close() to resolve once closed", subject.close());
    await trial.quiet();
    ensure(subject.closings.length === 1, `closed() was called ${subject.closings.length} times`);
    ensure(subject.framesAfterClosed === 0, "a frame was delivered after closed()");
  },

  async "send after close"(scene) {
    const { subject, peer, trial } = scene;
    startBoth(scene);
    await trial.wait("close() to resolve", subject.close());
    await expectSendToFail(scene);
    await peer.closed();
    ensure(peer.frames.length === 0, "a frame sent after close() reached the peer");
  },

  async "abrupt loss"(scene) {
    const { subject, trial } = scene;
    await exchange(scene, ["{}"]);
    const inFlight = subject.send(Array.from({ length: 20 }, () => frameOf(filler(200_000))));
    await trial.wait("the fixture to sever the link", scene.sever());
    ensure((await subject.closed()) instanceof Error, "a lost link was reported as an orderly close, with no Error");
    await trial.wait("the sends in flight to settle", Promise.allSettled([inFlight]));
    await expectSendToFail(scene);
    await trial.wait("close() to resolve after the loss", subject.close());
    await trial.quiet();
    ensure(subject.closings.length === 1, `closed() was called ${subject.closings.length} times`);
  },
};

async function expectSendToFail({ subject, trial }: Scene): Promise<void> {
  const [outcome] = await trial.wait("send() to fail", Promise.allSettled([subject.send(["{}"])]));
  ensure(outcome.status === "rejected", "send() on a closed transport neither threw nor rejected");
}
