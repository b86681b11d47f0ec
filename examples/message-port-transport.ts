// A transport for a host in a worker, an iframe or another Electron process. Use it on both ends.
//
//   const { port1, port2 } = new MessageChannel();
//   worker.postMessage(port2, [port2]);
//   const client = AhpClient.connect(messagePortTransport(port1));

import { AhpError, type ITransport, problem, type TransportReceiver } from "@ahp/abstractions";

/** Sent before closing, to tell an orderly close from a peer that died. */
const GOODBYE = null;

export function messagePortTransport(port: MessagePort): ITransport {
  let receiver: TransportReceiver | undefined;
  let ending: { error?: Error } | undefined;

  function end(error?: Error) {
    if (ending) return;
    ending = { error };
    port.close();
    receiver?.closed(error);
  }
  const refuse = () => end(new AhpError(problem("ProtocolViolation", "The port carried something that is no frame.")));

  // Not every browser has this event. Where it is missing, the client's keep-alive finds the loss.
  port.addEventListener("close", () => end(new AhpError(problem("RuntimeHostUnavailable", "The port was lost."))));

  return {
    start(next) {
      receiver = next;
      if (ending) return next.closed(ending.error);
      // The port itself queues messages until it is started.
      port.addEventListener("message", ({ data }: MessageEvent<unknown>) => {
        if (ending) return;
        if (typeof data === "string" || data instanceof Uint8Array) next.frame(data);
        else if (data === GOODBYE) end();
        else refuse();
      });
      port.addEventListener("messageerror", refuse);
      port.start();
    },

    send(data) {
      if (ending) throw new AhpError(problem("RuntimeHostUnavailable", "The port is closed."));
      port.postMessage(data);
    },

    async close() {
      if (!ending) port.postMessage(GOODBYE);
      end();
    },
  };
}
