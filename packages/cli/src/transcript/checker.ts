import { type ChannelKind, type JsonRpcMessage, ok, type RequestId, type WireContext } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { type Entry, type Fault, isObject } from "./entry.js";
import { Recent } from "./recent.js";

/** How many open requests, and how many channels, are remembered. */
const CAPACITY = 40_000;
const LONGEST_METHOD = 100;

/** The requests that say what kind a channel is, and the field that names it. */
const CREATIONS = new Map<unknown, [field: string, kind: ChannelKind]>([
  ["createSession", ["channel", "session"]],
  ["createChat", ["chat", "chat"]],
  ["createTerminal", ["channel", "terminal"]],
]);

const isId = (id: unknown): id is RequestId => typeof id === "string" || typeof id === "number";

/** Checks a transcript's messages in order, as a strict client on each connection would. */
export class Checker {
  readonly #serializer: AjvSerializer;
  /** Methods, by connection, sender and id. */
  readonly #requests = new Recent<string>(CAPACITY);
  readonly #kinds = new Recent<ChannelKind>(CAPACITY);
  #message: unknown;
  /** Responses whose requests may have been forgotten, so that their results went unchecked. */
  unmatched = 0;

  constructor(unknown: "reject" | undefined) {
    // Each message is parsed already, so the inner serializer only hands it over.
    const inner = { encode: () => ok(""), decode: () => ok(this.#message as JsonRpcMessage) };
    this.#serializer = new AjvSerializer({ inner, unknown });
  }

  check(entry: Entry): Fault[] {
    const { connection, from, message } = entry;
    const requestKey = (id: RequestId) => [connection, from === "host" ? "client" : "host", id];
    const context: WireContext = {
      requestFor: (id) => {
        const method = this.#requests.get(requestKey(id));
        return method === undefined ? undefined : { jsonrpc: "2.0", id, method };
      },
      // Nothing on the wire declares an MCP channel, but the protocol fixes its scheme.
      kindOf: (channel) => this.#kinds.get([connection, channel]) ?? (channel.startsWith("mcp:") ? "mcp" : undefined),
      report: () => {},
    };
    this.#message = message;
    const result =
      from === "host"
        ? this.#serializer.decode("", context)
        : this.#serializer.encode(message as JsonRpcMessage, context);
    const errors = result.ok ? {} : (result.problem.errors ?? { "": [result.problem.detail] });
    const faults = Object.entries(errors).flatMap(([pointer, messages]) =>
      messages.map((text) => ({ pointer: `/message${pointer}`, message: text })),
    );

    if (!isObject(message) || !isId(message.id)) return faults;
    if (message.method !== undefined) this.#remember(entry, message.id, message);
    else if (context.requestFor(message.id)) this.#requests.delete(requestKey(message.id));
    else if (this.#requests.hasForgotten) this.unmatched++;
    else faults.push({ pointer: "/message/id", message: "answers no open request on this connection" });
    return faults;
  }

  #remember({ connection, from }: Entry, id: RequestId, { method, params }: Record<string, unknown>): void {
    this.#requests.set(
      [connection, from, id],
      typeof method === "string" && method.length <= LONGEST_METHOD ? method : "",
    );
    const [field, kind] = CREATIONS.get(method) ?? [];
    const channel = field && isObject(params) ? params[field] : undefined;
    if (kind && typeof channel === "string") this.#kinds.set([connection, channel], kind);
  }
}
