import { connect, createSession, openInbox, unwrap } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";

export const CLIENT_ID = "alice";

/** What a host said, in order: each step is a snapshot, a list of sessions, or a notification. */
function stepsOf(messages) {
  const deltas = new Set();
  return messages.flatMap(({ method, params, result, id }) => {
    const action = params?.action;
    if (action?.partId && deltas.has(action.partId)) return [];
    deltas.add(action?.partId);
    if (method) return id === undefined ? [{ method, params }] : [];
    if (result?.items) return [{ items: result.items }];
    return [result?.snapshot, ...(result?.snapshots ?? [])].flatMap((snapshot) => (snapshot ? [{ snapshot }] : []));
  });
}

export function fromTranscript(text) {
  const lines = text.trim().split("\n");
  return stepsOf(
    lines.map((line) => JSON.parse(line)).flatMap(({ from, message }) => (from === "host" ? [message] : [])),
  );
}

/** A turn with every kind of part, and snapshots from the middle of it. */
export async function fromTestHost() {
  const clock = new FakeClock();
  const ask = { kind: "tool", name: "sh", confirm: true, confirmResult: true, result: "ok" };
  const script = () => [
    { kind: "reasoning", text: "Let me see." },
    { kind: "text", text: "On it." },
    ask,
    { kind: "subagent", steps: [{ kind: "question" }] },
    { kind: "tool", name: "search", signIn: "https://mcp.example" },
    { kind: "clientTool", name: "note", confirm: true },
    { kind: "usage", usage: { inputTokens: 1, outputTokens: 2 } },
    { kind: "fail", message: "Overloaded.", resumable: true },
  ];
  const sessionConfig = { type: "object", properties: { mode: { type: "string", title: "", enum: ["plan"] } } };
  await using testHost = new TestHost({ clock, habits: "vscode-next", script, sessionConfig });
  const messages = [];
  testHost.onFrame(({ from, message }) => from === "host" && messages.push(structuredClone(message)));
  await using host = connect({ transport: testHost.transport, clock, clientId: CLIENT_ID, keepAlive: false });
  const afterSnapshots = (answer) => async (input) => {
    await session.chat.channel.refresh();
    await session.channel.refresh();
    return answer(input);
  };
  const session = unwrap(await createSession(host, { tools: { note: { run: afterSnapshots(() => "Noted.") } } }));
  const turn = session.chat.send("Go", {
    onConfirm: afterSnapshots((call) => call.approve()),
    onQuestion: afterSnapshots((asked) => asked.answer({ answer: "yes" })),
    onAuthenticate: afterSnapshots((call) => call.authenticate("a-token")),
  });
  await session.chat.steer("Left");
  session.chat.send("Next");
  using _inbox = openInbox(host);
  await turn.wait();
  await afterSnapshots(() => host.request("listSessions", {}))();
  return stepsOf(messages);
}

/** Below these lies data that the client passes on unread, or reads as one value. */
const OPAQUE = ["inputSchema", "contextAttribution", "mcpApp", "vscode.modelCall"];

/** Each distinct field of the steps, where it first occurs. A field's shape includes the kinds of all that holds it. */
export function fieldsOf(steps) {
  const fields = new Map();
  const visit = (value, path, shape) => {
    if (!fields.has(shape)) fields.set(shape, { shape, path });
    if (typeof value !== "object" || !value || OPAQUE.includes(path.at(-1))) return;
    const tag = [value.type, value.kind, value.status].filter((name) => typeof name === "string").join("/");
    for (const [key, member] of Object.entries(value)) {
      const name = Array.isArray(value) || path.at(-1) === "properties" ? "*" : key;
      visit(member, [...path, key], `${shape}${tag && `(${tag})`}.${name}`);
    }
  };
  for (const [index, { snapshot, items, method, params }] of steps.entries()) {
    const kind = ["turns", "chats", "agents"].find((name) => snapshot?.state?.[name]);
    if (snapshot) visit(snapshot.state, [index, "snapshot", "state"], `state with ${kind}`);
    else if (items) visit(items, [index, "items"], "sessions");
    else if (method === "action") visit(params.action, [index, "params", "action"], "action");
    else visit(params, [index, "params"], method);
  }
  return [...fields.values()];
}

export function withField(data, [key, ...rest], value) {
  const copy = Array.isArray(data) ? [...data] : { ...data };
  copy[key] = rest.length ? withField(data[key], rest, value) : value;
  return copy;
}
