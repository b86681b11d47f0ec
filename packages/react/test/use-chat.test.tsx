// @vitest-environment jsdom
import { unwrap } from "@ahp/client";
import { useChat, useInbox, useSession } from "@ahp/react";
import { RpcError } from "@ahp/testing";
import { act } from "@testing-library/react";
import { describe, expect, test } from "vitest";
import { mount, setUp } from "./support.js";

function useOpenChat({ host, session, select }) {
  const chat = useSession(host, session, {}, ({ handle }) => handle?.chat);
  return useChat(chat, select);
}

describe.each(["spec", "vscode"])("with %s habits", (habits) => {
  async function mountChat(script, select) {
    const world = await setUp({ habits, script });
    const { session, chat } = world.testHost.addSession();
    const remount = () => mount(useOpenChat, { host: world.host, session, select });
    const mounted = remount();
    await world.pass();
    const prompts = () => world.testHost.stateOf(chat).turns.map(({ message }) => message.text);
    function send(...prompt) {
      let sending: unknown;
      act(() => {
        sending = mounted.result.current.send(...prompt);
      });
      return sending;
    }
    return { ...world, ...mounted, chat, prompts, send, remount };
  }

  test("a message is unsent until the host has it, and gets its reply", async () => {
    const { result, send, pass } = await mountChat();
    const first = result.current;
    const sending = send("Hi");
    expect(result.current.unsent).toMatchObject([{ id: result.current.state.activeTurn.id, text: "Hi" }]);
    await pass();
    expect(unwrap(await unwrap(await sending).wait()).text).toContain("You said: Hi");
    expect(result.current).toMatchObject({ unsent: [], state: { turns: [{ state: "complete" }] } });
    expect(result.current).toMatchObject({ send: first.send, cancel: first.cancel });
  });

  test("messages sent offline survive an unmount, arrive in order, and then leave no lease", async () => {
    const { testHost, send, pass, unmount, comeBack, prompts, leases } = await mountChat();
    testHost.goOffline();
    await pass();
    const sendings = ["One", "Two", "Three"].map((prompt) => send(prompt));
    unmount();
    await pass(5_000);
    await comeBack();
    expect((await Promise.all(sendings)).map(({ ok }) => ok)).toEqual([true, true, true]);
    expect({ prompts: prompts(), leases: leases() }).toEqual({ prompts: ["One", "Two", "Three"], leases: [] });
  });

  test("a message that cannot be delivered says so after the unmount, and leaves no lease", async () => {
    const { testHost, send, pass, unmount, leases } = await mountChat();
    testHost.goOffline();
    await pass();
    const sending = send("Hi");
    unmount();
    await pass(60_000);
    expect(await sending).toMatchObject({ ok: false, problem: { code: "RuntimeHostUnavailable", sent: false } });
    expect(leases()).toEqual([]);
  });

  test("a component that mounts again while offline finds its chat and its unsent message", async () => {
    const { testHost, send, pass, unmount, remount, comeBack, leases } = await mountChat();
    testHost.goOffline();
    await pass();
    send("Hi");
    unmount();
    const again = remount();
    await pass();
    expect(again.result.current).toMatchObject({ status: "stale", unsent: [{ text: "Hi" }] });
    await comeBack();
    expect(again.result.current).toMatchObject({ status: "live", unsent: [], state: { turns: [{}] } });
    again.unmount();
    await pass();
    expect(leases()).toEqual([]);
  });

  test("a queued message counts as sent, and runs after an unmount", async () => {
    const { result, send, pass, unmount, prompts, leases } = await mountChat(() => [{ kind: "wait", ms: 1_000 }]);
    send("One");
    const queued = send("Two");
    await pass();
    expect({ ok: (await queued).ok, unsent: result.current.unsent }).toEqual({ ok: true, unsent: [] });
    unmount();
    await pass(2_000);
    expect({ prompts: prompts(), leases: leases() }).toEqual({ prompts: ["One", "Two"], leases: [] });
  });

  test("a blank or refused message gives its problem", async () => {
    const { testHost, result, send, pass } = await mountChat();
    testHost.rejectNext("Read only.");
    const sendings = [send(" "), send("Hi")];
    await pass();
    const codes = (await Promise.all(sendings)).map(({ problem }) => problem.code);
    expect([codes, result.current.unsent]).toEqual([["PromptRequired", "PolicyRejected"], []]);
  });

  test("what another client's subagent waits for is pending, except while offline", async () => {
    const script = () => [{ kind: "subagent", steps: [{ kind: "tool", name: "deploy", confirm: true }] }];
    const { testHost, chat, result, pass, comeBack, prompts } = await mountChat(script);
    testHost.startTurn(chat, "Go");
    await pass();
    expect(result.current.pending).toMatchObject([{ toolCall: { toolName: "deploy" } }]);
    testHost.goOffline();
    await pass();
    expect(result.current.pending).toEqual([]);
    await comeBack();
    await act(async () => void result.current.pending[0].approve());
    await pass();
    expect([result.current.pending, prompts()]).toEqual([[], ["Go"]]);
  });

  test.each(["loads", "is stopped", "is unmounted"])(
    "a subagent that can't be loaded is a problem until it %s",
    async (end) => {
      const script = () => [{ kind: "subagent", steps: [{ kind: "tool", name: "deploy", confirm: true }] }];
      const { testHost, chat, result, pass, unmount, leases } = await mountChat(script);
      const mend = testHost.handle("subscribe", () => {
        throw new RpcError(-32603, "The disk is full.");
      });
      testHost.startTurn(chat, "Go");
      await pass(120_000);
      const pendingProblem = { detail: expect.stringContaining("The disk is full.") };
      expect(result.current).toMatchObject({ status: "live", pending: [], pendingProblem });

      if (end === "loads") mend();
      else if (end === "is stopped") await act(async () => void result.current.cancel());
      else unmount();
      await pass(60_000);
      if (end === "is unmounted") expect(leases()).toEqual([]);
      else expect(result.current.pendingProblem).toBeUndefined();
      expect(result.current.pending).toHaveLength(end === "loads" ? 1 : 0);
    },
  );

  test.each([false, true])("cancel succeeds though a subagent can't be loaded (inbox: %s)", async (hasInbox) => {
    const script = () => [{ kind: "subagent", steps: [{ kind: "tool", name: "deploy", confirm: true }] }];
    const { testHost, host, chat, result, pass } = await mountChat(script);
    if (hasInbox) mount(() => useInbox(host));
    testHost.handle("subscribe", () => {
      throw new RpcError(-32602, "No.");
    });
    testHost.startTurn(chat, "Go");
    await pass();
    expect(result.current.pendingProblem).toBeDefined();
    const cancelled = await act(() => result.current.cancel());
    expect([cancelled, testHost.stateOf(chat).turns[0]?.state]).toMatchObject([{ ok: true }, "cancelled"]);
  });

  test("a turn that fails is no problem of `pending`", async () => {
    const { send, pass, renders } = await mountChat(() => [
      { kind: "wait", ms: 10 },
      { kind: "fail", message: "No." },
    ]);
    send("Hi");
    await pass(100);
    expect(renders.at(-1).state.turns).toMatchObject([{ state: "error" }]);
    expect(renders.filter(({ pendingProblem }) => pendingProblem)).toEqual([]);
  });

  test("a message counts as sent once its turn starts, though the agent then says nothing", async () => {
    const { result, send, pass } = await mountChat(() => [{ kind: "wait" }]);
    send("Hi", { queue: true });
    await pass();
    expect(result.current).toMatchObject({ unsent: [], state: { activeTurn: { message: { text: "Hi" } } } });
  });

  test("cancel stops another client's turn, even if the component then unmounts while offline", async () => {
    const { testHost, chat, result, pass, unmount, comeBack, leases } = await mountChat(() => [{ kind: "wait" }]);
    testHost.startTurn(chat, "Go");
    await pass();
    testHost.goOffline();
    await pass();
    const { cancel } = result.current;
    await act(async () => void cancel());
    unmount();
    await comeBack();
    expect([testHost.stateOf(chat).turns[0].state, leases()]).toEqual(["cancelled", []]);
  });

  test("cancel takes back a message that has not left", async () => {
    const { testHost, result, send, pass, comeBack, prompts } = await mountChat();
    testHost.goOffline();
    await pass();
    const sending = send("Hi");
    await act(async () => void result.current.cancel());
    await comeBack();
    expect([(await sending).problem.code, prompts()]).toEqual(["Cancelled", []]);
  });

  test("a component that selects only `send` does not render while a reply streams", async () => {
    const { send, pass, renders, prompts } = await mountChat(undefined, (view) => ({ send: view.send }));
    const count = renders.length;
    send("Hi");
    await pass();
    expect([prompts(), renders.length]).toEqual([["Hi"], count]);
  });
});

test("with no chat, sending fails and cancelling does nothing", async () => {
  const { result, unmount } = mount(() => useChat(undefined));
  expect(await result.current.send("Hi")).toMatchObject({ problem: { code: "Conflict", sent: false } });
  expect(await result.current.cancel()).toMatchObject({ ok: true });
  unmount();
});
