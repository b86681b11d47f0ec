import { chatReducer, sessionReducer } from "@ahp/client";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SessionRows } from "../../src/channels/session-rows.js";
import { C, mine, S, sessionState, streamingChat } from "../support/samples.js";
import { greetedHost } from "../support/scripted.js";

const set = (key, value) => ({ type: "session/configChanged", config: { [key]: value } });

test("however dispatches, echoes and other actions mix, the view is the pending actions on the confirmed state", async () => {
  const kinds = fc.constantFrom("dispatch", "dispatch", "echo", "altered echo", "late echo", "reject", "other");
  const steps = fc.array(fc.record({ kind: kinds, key: fc.constantFrom("a", "b"), reads: fc.boolean() }), {
    size: "medium",
  });
  const holds = async (plan) => {
    const rig = await greetedHost();
    const session = await rig.hold("session", S, sessionState({ config: { values: {} } }));
    const pending = [];
    let clientSeq = 0;
    for (const [index, { kind, key, reads }] of plan.entries()) {
      const action = set(key, index);
      if (kind === "dispatch") {
        pending.push({ action, clientSeq: ++clientSeq });
        void session.dispatch(action);
      } else if (kind === "other" || !pending.length) await rig.socket.action(S, index + 1, action);
      else {
        const sent = kind === "late echo" ? pending.pop() : pending.shift();
        const rest = { ...mine(sent.clientSeq), ...(kind === "reject" && { rejectionReason: "No." }) };
        await rig.socket.action(S, index + 1, kind === "altered echo" ? action : sent.action, rest);
      }
      if (!reads) continue;
      const confirmed = session.confirmed.getSnapshot().state;
      expect(session.getSnapshot().state).toEqual(
        pending.reduce((state, sent) => sessionReducer(state, sent.action), confirmed),
      );
    }
  };
  await fc.assert(fc.asyncProperty(steps, holds), { seed: 1, numRuns: 60 });
});

test("the session list is always what a stable sort would give", () => {
  const steps = fc.array(
    fc.record({ id: fc.nat(8), day: fc.option(fc.integer({ min: 1, max: 4 })), reads: fc.boolean() }),
    {
      size: "medium",
    },
  );
  const holds = (plan) => {
    const rows = new SessionRows();
    const plain = new Map();
    for (const { id, day, reads } of plan) {
      const summary = { resource: `s${id}`, modifiedAt: `2026-01-0${day}T00:00:00Z` };
      if (day) {
        rows.put(summary);
        plain.set(summary.resource, summary);
      } else expect(rows.delete(summary.resource)).toBe(plain.delete(summary.resource));
      if (reads)
        expect(rows.list).toEqual([...plain.values()].sort((a, b) => b.modifiedAt.localeCompare(a.modifiedAt)));
    }
  };
  fc.assert(fc.property(steps, holds), { seed: 1 });
});

test("while tool calls change on both sides, the view is the pending actions on the confirmed state", async () => {
  const onCall = (name, fields = {}) =>
    fc.record({ type: fc.constant(`chat/toolCall${name}`), toolCallId: fc.constantFrom("a", "b", "c"), ...fields });
  const renaming = fc.record({ toolCallId: fc.constantFrom("a", "b") }, { requiredKeys: [] });
  const action = fc.oneof(
    onCall("Start"),
    onCall("Ready", { invocationMessage: fc.constant("Run") }),
    onCall("Confirmed", { approved: fc.boolean() }),
    onCall("Complete", { result: renaming }),
    onCall("ContentChanged", { content: fc.constant([]) }),
    fc.constant({ type: "chat/draftChanged", draft: { text: "Next" } }),
  );
  const kind = fc.constantFrom("dispatch", "echo", "other", "other", "other's, rejected");
  const steps = fc.array(fc.record({ kind, action, reads: fc.nat(3) }), { minLength: 20, maxLength: 40 });
  const holds = async (plan) => {
    const rig = await greetedHost();
    const chat = await rig.hold("chat", C, streamingChat());
    const pending = [];
    let clientSeq = 0;
    for (const [index, step] of plan.entries()) {
      const action = { ...step.action, turnId: "t1" };
      const sent = step.kind === "echo" && pending.shift();
      if (step.kind === "dispatch") {
        pending.push({ action, clientSeq: ++clientSeq });
        void chat.dispatch(action);
      } else if (sent) await rig.socket.action(C, index + 1, sent.action, mine(sent.clientSeq));
      else
        await rig.socket.action(C, index + 1, action, step.kind.endsWith("rejected") ? { rejectionReason: "No." } : {});
      if (!step.reads) continue;
      const confirmed = chat.confirmed.getSnapshot().state;
      expect(chat.getSnapshot().state).toEqual(
        pending.reduce((state, { action }) => chatReducer(state, action), confirmed),
      );
    }
  };
  await fc.assert(fc.asyncProperty(steps, holds), { seed: 1, numRuns: 150 });
});
