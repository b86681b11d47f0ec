import { type Frame, type ITransport, ROOT_URI, type TransportReceiver } from "@ahp/abstractions";

class EchoTransport implements ITransport {
  #receiver: TransportReceiver | undefined;

  start(receiver: TransportReceiver): void {
    this.#receiver = receiver;
  }

  send(data: Frame): void {
    this.#receiver?.frame(data);
  }

  async close(): Promise<void> {
    this.#receiver?.closed();
    this.#receiver = undefined;
  }
}

const transport: ITransport = new EchoTransport();
transport.start({ frame: (data) => console.log(data), closed: () => console.log("closed") });
await transport.send(ROOT_URI);
await transport.close();

// @ts-expect-error This would pass if the types had not resolved.
export const notAFrame: Frame = 1;
