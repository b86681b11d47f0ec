import { AUTOMATIONS_URI, ROOT_URI } from "@ahp/abstractions";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { expect, test } from "vitest";
import { startHost } from "./raw-client.js";

const uri = "file:///workspace/a.txt";
const usage = { kind: "usage", usage: { inputTokens: 1, outputTokens: 1 } };
const steps = [
  usage,
  { kind: "subagent", steps: [usage, { kind: "text", text: "Done." }] },
  { kind: "tool", name: "search", signIn: "https://mcp.example" },
  { kind: "annotate", uri, text: "Why?" },
  { kind: "edit", uri, content: "one" },
  { kind: "tool", name: "edit", confirm: true, inputByReference: true, edits: [{ uri, content: "two" }] },
];
const sessionConfig = { type: "object", properties: { mode: { type: "string", title: "Mode", default: "ask" } } };

test.each(["spec", "vscode", "vscode-1.141", "vscode-next"])(
  "with %s habits, every frame of an agent's work passes strict validation",
  async (habits) => {
    const { host, clock, join } = startHost({ habits, sessionConfig, changesets: true, script: () => steps });
    const serializer = new AjvSerializer({ unknown: "reject" });
    const kinds = new Map([[ROOT_URI, "root"]]);
    const requests = new Map();
    const faults = [];
    const context = {
      requestFor: (id) => requests.get(id),
      kindOf: (channel) => kinds.get(channel),
      report: ({ detail }) => faults.push(detail),
    };
    host.onFrame(({ from, frame, message }) => {
      if (from === "client") return void requests.set(message.id, message);
      const decoded = serializer.decode(frame, context);
      if (!decoded.ok) faults.push(decoded.problem.detail);
    });
    const client = await join("one", [ROOT_URI]);
    const follow = (kind, channel) => kinds.set(channel, kind) && client.subscribe(channel);

    const migration = { "vscode.automationMigration": { status: "complete" } };
    await client.dispatch(ROOT_URI, { type: "root/configChanged", config: { automationsEnabled: true, ...migration } });
    await follow("automation", AUTOMATIONS_URI);
    const automation = "ahp-automation:/a";
    const message = { text: "Go", origin: { kind: "automation" } };
    const definition = { title: "A", message, session: {}, enabled: true, triggers: [] };
    await client.dispatch(AUTOMATIONS_URI, { type: "automation/createRequested", resource: automation, definition });
    const run = await client.result("runAutomation", { channel: AUTOMATIONS_URI, automation, requestId: "r" });
    const { primarySession: session } = await follow("automationRun", run.resource);
    const { chats, annotations } = await follow("session", session);
    for (const { resource } of chats) await follow("chat", resource);
    await follow("annotations", annotations?.resource ?? `${session}/annotations`);
    await follow("changeset", `${session}/changeset/uncommitted`);
    await client.result("authenticate", { resource: "https://mcp.example", token: "secret" });
    const [{ chat, turnId, toolCall }] = host.stateOf(session).inputNeeded;
    const approval = { turnId, toolCallId: toolCall.toolCallId, approved: true, confirmed: "user-action" };
    await client.dispatch(chat, { type: "chat/toolCallConfirmed", ...approval });
    await clock.advance(500);
    await client.result("invokeChangesetOperation", {
      channel: `${session}/changeset/uncommitted`,
      operationId: "commit",
    });
    await client.result("listSessions");

    expect({ faults, status: host.stateOf(run.resource).lifecycle.status }).toEqual({
      faults: [],
      status: "completed",
    });
  },
);
