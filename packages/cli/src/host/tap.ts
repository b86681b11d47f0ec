import type { TransportFactory } from "@ahp/client";
import type { Secrets } from "../output/secrets.js";
import type { Recorder } from "../transcript/recorder.js";

/**
 * Listens in on each connection: for its token, which is the only way to learn a discovered host's, and for the frames to
 * record. This is below the serializer, so frames that it refuses are kept too.
 */
export function tapped(open: TransportFactory, secrets: Secrets, recorder: Recorder | undefined): TransportFactory {
  let connections = 0;
  const factory: TransportFactory = async (signal, limits) => {
    const transport = await open(signal, limits);
    const connection = ++connections;
    return {
      start: (receiver) =>
        transport.start({
          frame(data) {
            recorder?.add(connection, "host", data);
            receiver.frame(data);
          },
          conceal(secret) {
            secrets.add(secret);
            receiver.conceal?.(secret);
          },
          closed: (error) => receiver.closed(error),
          progress: () => receiver.progress?.(),
        }),
      send(data) {
        recorder?.add(connection, "client", data);
        return transport.send(data);
      },
      close: () => transport.close(),
    };
  };
  return Object.assign(factory, { limits: open.limits });
}
