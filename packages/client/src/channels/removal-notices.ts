import type { Rpc } from "../rpc/rpc.js";
import type { Backoff } from "../support/backoff.js";
import type { ChannelServices } from "./services.js";

/** Turns on `root/sessionRemoved` on a host that sends none until some client has listed the sessions. */
export class RemovalNotices {
  readonly #services: ChannelServices;
  readonly #lookForUnannounced: () => void;
  readonly #backoff: Backoff;
  #state: "off" | "asking" | "on" = "off";

  constructor(services: ChannelServices, lookForUnannounced: () => void) {
    this.#services = services;
    this.#lookForUnannounced = lookForUnannounced;
    this.#backoff = services.status.newBackoff();
    services.status.onChange(() => this.#backoff.cancel());
  }

  /** For a host that may have been started since it was last asked. */
  reset(): void {
    this.#state = "off";
  }

  ensure(rpc: Rpc): void {
    if (this.#state !== "off" || this.#backoff.waiting) return;
    this.#state = "asking";
    const { call, runtime } = this.#services;
    call(rpc, "listSessions", {}, { mustEnd: true }, (result) => {
      this.#state = result.ok ? "on" : "off";
      if (rpc.reason) return;
      if (result.ok) this.#backoff.succeeded();
      else {
        this.#backoff.failed();
        this.#backoff.wait(() => this.ensure(rpc));
        runtime.report(result.problem);
      }
      this.#lookForUnannounced();
    });
  }
}
