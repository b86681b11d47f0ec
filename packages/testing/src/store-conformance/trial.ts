import type { SessionStore, StoreChange } from "@ahp/host";
import { memoryStore } from "@ahp/host/internal/store";

export type Page = Parameters<SessionStore["listSessions"]>[0];

const LOOK_UPS = ["readSession", "sessionOfChat", "readChat", "readValue"] as const;
/** More rows than any rule writes. */
const ALL_ROWS = 10_000;

/** One run of one rule. It gives each write to the store and to `memoryStore`, and compares what they read back. */
export class Trial {
  /** What it is waiting for, to explain a timeout. */
  awaiting = "the store to open";
  readonly #open: () => SessionStore | Promise<SessionStore>;
  readonly #reference = memoryStore();
  /** Every URI and key so far. Each is looked up in every way, since a session, a chat and a value may share a name. */
  readonly #names = new Set(["never:/written"]);
  #store: Promise<SessionStore> | undefined;
  #isAbandoned = false;

  constructor(open: () => SessionStore | Promise<SessionStore>) {
    this.#open = open;
  }

  /** Uses the store under test, and opens it first if need be. */
  async call<T>(what: string, use: (store: SessionStore) => T): Promise<Awaited<T>> {
    if (this.#isAbandoned) throw new Error("the rule has ended");
    this.awaiting = "the store to open";
    this.#store ??= (async () => this.#open())();
    const store = await this.#store;
    this.awaiting = what;
    return await use(store);
  }

  /** Makes one write, and checks all that the store then holds. */
  async write(...changes: StoreChange[]): Promise<void> {
    await this.writeUnchecked(changes);
    await this.expectContents();
  }

  async writeUnchecked(changes: readonly StoreChange[]): Promise<void> {
    this.watch(changes);
    await this.call("write()", (store) => store.write(changes));
    await this.#reference.write(changes);
  }

  /** Adds the names in `changes` to those that are checked. */
  watch(changes: readonly StoreChange[]): void {
    for (const change of changes)
      this.#names.add("uri" in change ? change.uri : "key" in change ? change.key : change.chat);
  }

  async expectContents(): Promise<void> {
    await this.expectPage({ limit: ALL_ROWS });
    for (const name of this.#names) {
      for (const method of LOOK_UPS) {
        const what = `${method}(${preview(name)})`;
        expectSame(what, await this.call(what, (store) => store[method](name)), await this.#reference[method](name));
      }
    }
  }

  async expectPage(page: Page): Promise<void> {
    const what = `listSessions(${JSON.stringify(page)})`;
    expectSame(
      what,
      await this.call(what, (store) => store.listSessions(page)),
      await this.#reference.listSessions(page),
    );
  }

  /** Closes the store, so that the next call opens another on the same place. */
  async close(): Promise<void> {
    await this.call("close()", (store) => store.close());
    this.#store = undefined;
  }

  /** Closes whatever is open, and stops a rule that has run out of time from opening more. */
  async abandon(): Promise<void> {
    this.#isAbandoned = true;
    await (await this.#store)?.close();
  }
}

/** Throws with the path of the first difference. A store's rows may have fields besides the expected ones. */
export function expectSame(what: string, actual: unknown, expected: unknown): void {
  if (actual === expected) return;
  if (!isObject(actual) || !isObject(expected))
    throw new Error(`${what} is ${preview(actual)}, not ${preview(expected)}`);
  if (Array.isArray(expected)) expectSame(`${what}.length`, actual.length, expected.length);
  for (const [key, value] of Object.entries(expected)) {
    expectSame(Array.isArray(expected) ? `${what}[${key}]` : `${what}.${key}`, actual[key], value);
  }
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function preview(value: unknown): string {
  const text = typeof value === "bigint" ? `${value}n` : String(JSON.stringify(value));
  return text.length > 80 ? `${text.slice(0, 80)}… (${text.length} characters)` : text;
}
