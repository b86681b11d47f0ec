import { AhpError, type Frame, type ITransport, problem, type TransportReceiver } from "@ahp/abstractions";

/** What is on its way to one end. */
function createInbox() {
  let receiver: TransportReceiver | undefined;
  let frames: Frame[] = [];
  let isEnding = false;
  let hasEnded = false;
  let delivery: Promise<void> | undefined;
  let started = (): void => {};
  const start = new Promise<void>((resolve) => {
    started = resolve;
  });

  function deliver(): void {
    const batch = frames;
    frames = [];
    delivery = undefined;
    const isLast = isEnding && !hasEnded;
    hasEnded ||= isEnding;
    for (const frame of batch) receiver?.frame(frame);
    if (isLast) receiver?.closed();
  }

  const schedule = (): Promise<void> => {
    delivery ??= start.then(deliver);
    return delivery;
  };

  return {
    start(given: TransportReceiver): void {
      receiver = given;
      started();
    },
    push(frame: Frame): Promise<void> {
      if (isEnding) throw new AhpError(problem("RuntimeHostUnavailable", "The transport is closed."));
      frames.push(frame);
      return schedule();
    },
    end(): void {
      isEnding = true;
      schedule().catch(() => {});
    },
  };
}

/** Two linked transports. Frames sent together arrive together, in a later microtask. */
export function linkedTransports(): [ITransport, ITransport] {
  const [first, second] = [createInbox(), createInbox()];
  const endOf = (own: typeof first, other: typeof first): ITransport => ({
    start: own.start,
    send: other.push,
    async close() {
      other.end();
      own.end();
    },
  });
  return [endOf(first, second), endOf(second, first)];
}
