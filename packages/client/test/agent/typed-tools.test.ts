import { createSession, fail, ok, openInbox, openSession, problem, tool, unwrap } from "@ahp/client";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { connected, failure, HABITS, inSession, success } from "./support.js";

const callWith = (input, more = {}) => [{ kind: "clientTool", name: "stock", input, ...more }];

/** The ended call, when the agent calls this tool with this input. */
async function called(stock, input = {}) {
  const { chat } = await inSession({ steps: { go: callWith(input) }, tools: { stock } });
  const [call] = unwrap(await chat.send("go").wait()).toolCalls;
  return { ...call, text: call.content.map(({ text }) => text ?? "").join("") };
}

describe("tool()", () => {
  const input = z.object({ city: z.string(), days: z.number().int().default(1) });

  test("the model is told the schema, and run gets the schema's output", async () => {
    const stock = tool({ description: "Counts.", input, run: (given) => given });
    expect(stock).toMatchObject({
      description: "Counts.",
      inputSchema: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
    });
    expect(await called(stock, { city: "Oslo" })).toMatchObject({ success: true, text: '{"city":"Oslo","days":1}' });
  });

  test("input that fails the schema never reaches run, and the model is told where", async () => {
    const run = vi.fn();
    const call = await called(tool({ input, run }), { days: "two" });
    expect(call).toMatchObject({ success: false, text: expect.stringMatching(/- city: .*string.*\n- days: .*number/) });
    expect(run).not.toHaveBeenCalled();
  });

  test("a schema of any library works, also one that is asynchronous and has no JSON Schema", async () => {
    const validate = async ({ n }) =>
      n > 0 ? { value: n } : { issues: [{ message: "Too few", path: [{ key: "n" }] }] };
    const schema = { "~standard": { version: 1, vendor: "test", validate } };
    expect(() => tool({ input: schema, run: String })).toThrow("inputSchema");
    const stock = tool({ input: schema, inputSchema: { type: "object" }, run: (n) => n * 2 });
    expect(await called(stock, { n: 2 })).toMatchObject({ text: "4" });
    expect(await called(stock, { n: 0 })).toMatchObject({
      success: false,
      text: expect.stringContaining("n: Too few"),
    });
  });

  test.each([
    [z.string(), "must be an object"],
    [z.object({ at: z.date() }), "cannot be written as JSON Schema"],
    [{ city: z.string() }, "not a Standard Schema"],
  ])("a schema that no model could be given is refused at once (%#)", (schema, why) => {
    expect(() => tool({ input: schema, run: String })).toThrow(why);
  });

  test.each([
    [{ inputSchema: input }],
    [{ inputSchema: { type: "object", properties: input.shape } }],
    [{ outputSchema: input }],
    [{ input }],
  ])("a library's schema in a plain tool is refused before a session is made (%#)", async (schemas) => {
    const { host, requests } = connected();
    expect(await createSession(host, { tools: { stock: { ...schemas, run: String } } })).toMatchObject(
      failure("ValidationFailed", { remedy: expect.stringContaining("tool(") }),
    );
    expect(requests("createSession")).toEqual([]);
  });

  test("the JSON Schema that a library writes is taken as it is", async () => {
    expect(await called({ inputSchema: z.toJSONSchema(input), run: () => "Fine." })).toMatchObject({ text: "Fine." });
  });
});

describe("what a tool returns", () => {
  const said = (text) => [{ type: "text", text }];

  test.each([
    [{ structuredContent: { crates: 4711 } }, '{"crates":4711}'],
    [{ content: [], structuredContent: { crates: 4711 } }, '{"crates":4711}'],
    [{ success: true, crates: 4711 }, '{"success":true,"crates":4711}'],
    [{ content: "4711 crates" }, '{"content":"4711 crates"}'],
    [{ content: [{ type: "paragraph" }] }, '{"content":[{"type":"paragraph"}]}'],
    [{ content: [{ type: "text", value: "4711" }] }, '{"content":[{"type":"text","value":"4711"}]}'],
    [{ content: [{ type: "resource", resource: { uri: "file:///a", text: "4711" } }] }, "4711"],
    [{ content: [], structuredContent: [4711] }, "[4711]"],
    [{ error: null, crates: 1 }, '{"error":null,"crates":1}'],
    [{ error: 0.5 }, '{"error":0.5}'],
    [[1, 2], "[1,2]"],
    [new Map([["crates", 1]]), '[["crates",1]]'],
    [0, "0"],
    [false, "false"],
    [null, "null"],
    [{}, "{}"],
    [undefined, "stock ran, and returned nothing."],
    ["", "stock ran, and returned nothing."],
    [{ content: said("") }, "stock ran, and returned nothing."],
  ])("%j succeeds, and the model reads %s", async (output, text) => {
    expect(await called({ run: () => output })).toMatchObject({ success: true, text });
  });

  test.each([
    [{ content: said("Shut."), isError: true }, "Shut."],
    [{ error: "Shut." }, "Shut."],
    [{ error: { message: "Shut." } }, "Shut."],
    [new Error("Shut."), "Shut."],
    [{ success: false, why: "Shut." }, '{"success":false,"why":"Shut."}'],
  ])("%j fails, and the model reads %s", async (output, text) => {
    expect(await called({ run: () => output })).toMatchObject({ success: false, text, error: { message: text } });
  });

  test.each([
    { type: "image", data: "AA==", mimeType: "image/png" },
    { type: "resource", resource: { uri: "file:///a.png", blob: "AA==", mimeType: "image/png" } },
  ])("MCP's $type with bytes becomes the protocol's", async (item) => {
    const { content } = await called({ run: () => ({ content: [item] }) });
    expect(content).toEqual([{ type: "embeddedResource", data: "AA==", contentType: "image/png" }]);
  });

  test.each(["null", "[1]"])("input of %s never reaches run", async (input) => {
    const run = vi.fn();
    expect(await called({ run }, input)).toMatchObject({ success: false, text: "The input must be a JSON object." });
    expect(run).not.toHaveBeenCalled();
  });
});

describe.each(HABITS)("with %s habits", (habits) => {
  const guarded = callWith({}, { confirm: true });
  const steps = {
    go: guarded,
    delegate: [{ kind: "subagent", steps: guarded }],
    namesake: [{ kind: "tool", name: "stock", confirm: true }],
  };
  const trusting = () => inSession({ habits, steps, tools: { stock: tool({ autoApprove: true, run: () => 4711 }) } });

  test.each(["go", "delegate"])(
    "autoApprove sends one approval, and asks neither turn nor inbox (%s)",
    async (prompt) => {
      const { chat, host, session, dispatched } = await trusting();
      const onConfirm = vi.fn();
      using _inbox = openInbox(host, { session, onConfirm });
      expect(await chat.send(prompt, { onConfirm }).wait()).toMatchObject(success({ status: "completed" }));
      expect(onConfirm).not.toHaveBeenCalled();
      expect(dispatched("chat/toolCallConfirmed")).toMatchObject([{ approved: true, confirmed: "setting" }]);
    },
  );

  test("autoApprove works in a turn that this client doesn't follow", async () => {
    const { testHost, chat, clock, hostChat } = await trusting();
    testHost.startTurn(chat.uri, "delegate");
    await clock.settle();
    expect(hostChat().turns).toMatchObject([{ state: "complete" }]);
  });

  test("autoApprove does not cover a host's tool of the same name", async () => {
    const { chat } = await trusting();
    expect(await chat.send("namesake").wait()).toMatchObject(success({ status: "paused" }));
  });

  test("if the host refuses that approval, the app is asked", async () => {
    const { chat, testHost } = await trusting();
    testHost.onEnvelope(({ envelope }) => envelope.action.type === "chat/toolCallStart" && testHost.rejectNext());
    const turn = chat.send("go");
    unwrap(await unwrap(await turn.wait()).pending[0].approve());
    expect(await turn.wait()).toMatchObject(success({ toolCalls: [{ success: true }] }));
  });

  const customization = { type: "plugin", id: "p", uri: "virtual://me/plugin", name: "p" };

  test("a plugin is offered with the tools, again after each recovery, and is served until the release", async () => {
    const { host, testHost, comeBack, clock } = connected({ habits });
    const dispose = vi.fn();
    const serve = vi.fn(async () => ok({ [Symbol.dispose]: dispose }));
    const session = unwrap(
      await createSession(host, { tools: { stock: { run: String } }, plugins: [{ customization, serve }] }),
    );
    await session.chat.send("Hello").wait();
    const offers = () => testHost.stateOf(session.uri, "session").activeClients;
    for (const disturb of [() => {}, () => testHost.dropConnections(), () => testHost.restart()]) {
      disturb();
      await comeBack();
      expect(offers()).toMatchObject([{ tools: [{ name: "stock" }], customizations: [customization] }]);
    }
    expect({ served: serve.mock.calls.length, disposed: dispose.mock.calls.length }).toEqual({
      served: 1,
      disposed: 0,
    });
    session.release();
    await clock.settle();
    expect({ offers: offers(), disposed: dispose.mock.calls.length }).toEqual({ offers: [], disposed: 1 });
  });

  test("a plugin that can't be served fails the opening, and frees the session for another offer", async () => {
    const { host, session } = await inSession({ habits });
    const serve = async () => fail(problem("NotFound", "The folder is gone."));
    expect(await openSession(host, session.uri, { plugins: [{ customization, serve }] })).toMatchObject(
      failure("NotFound"),
    );
    unwrap(await openSession(host, session.uri, { plugins: [{ customization }] }));
  });

  test.each([
    ["a proxy", (host) => new Proxy(host, {})],
    ["a spread", (host) => ({ ...host })],
  ])("a second offer through %s of the connection is a conflict, and the tool runs once", async (_, wrap) => {
    const run = vi.fn(() => "1");
    const tools = { stock: { run } };
    const { host, session, chat } = await inSession({ habits, steps: { go: callWith({}) }, tools });
    expect(await openSession(wrap(host), session.uri, { tools })).toMatchObject(failure("Conflict"));
    unwrap(await chat.send("go").wait());
    expect(run).toHaveBeenCalledTimes(1);
  });

  test("a connection with no context at all can offer a tool", async () => {
    const { context: _, ...host } = connected({ habits, steps: { go: callWith({}) } }).host;
    await using session = unwrap(await createSession(host, { tools: { stock: { run: () => "1" } } }));
    expect(await session.chat.send("go").wait()).toMatchObject(success({ toolCalls: [{ success: true }] }));
  });
});
