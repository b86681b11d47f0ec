// @vitest-environment jsdom
import { useChannel, useChat, useInbox, useSession, useStore } from "@ahp/react";
import { act, render } from "@testing-library/react";
import { Activity } from "react";
import { hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { mount, setUp } from "./support.js";

const rename = (title) => ({ type: "session/titleChanged", title });

const Title = ({ host, session }) => <p>{useChannel(host, "session", session, ({ state }) => state?.title)}</p>;

function Page({ host, uri }) {
  const session = useSession(host, uri);
  const views = [useStore(host.state), useChannel(host, "session", uri), session, useChat(session.handle?.chat)];
  return <p>{[...views, useInbox(host)].map(({ status }) => status).join()}</p>;
}

describe("useStore", () => {
  test("follows a store", async () => {
    const { host, testHost, pass } = await setUp();
    const { result } = mount(() => useStore(host.state));
    expect(result.current.status).toBe("connected");
    testHost.goOffline();
    await pass();
    expect(result.current.status).toBe("reconnecting");
  });

  test.each([
    ["a value", ({ state }) => state?.length],
    ["a new array", ({ state }) => state?.map(({ resource }) => resource)],
    ["a new object", ({ state }) => ({ count: state?.length })],
  ])("does not render for a change that a selector of %s ignores", async (_, select) => {
    const { host, testHost, pass } = await setUp();
    const { session } = testHost.addSession();
    const { result, renders, rerender } = mount(() => useStore(host.sessions, (synced) => select(synced)));
    await pass();
    const [before, count] = [result.current, renders.length];
    testHost.emit(session, rename("Other"));
    await pass(1_000);
    expect(host.sessions.getSnapshot().state[0].title).toBe("Other");
    expect(renders.length).toBe(count);
    rerender();
    expect(result.current).toBe(before);
    testHost.addSession();
    await pass();
    expect(result.current).not.toEqual(before);
  });

  test("uses a changed selector at once, and tells apart values that are not plain", async () => {
    const { host } = await setUp();
    const { result, rerender } = mount((time) => useStore(host.state, () => new Date(time)), 1);
    rerender(2);
    expect(result.current.getTime()).toBe(2);
  });
});

describe("useChannel", () => {
  test("holds its channel while mounted, and never shows one channel's state for another", async () => {
    const { host, testHost, pass, leases } = await setUp();
    const [one, two] = ["One", "Two"].map((title) => testHost.addSession({ title }).session);
    const { result, renders, rerender, unmount } = mount((uri) => useChannel(host, "session", uri));
    await pass();
    expect({ ...result.current, leases: leases() }).toEqual({ status: "loading", leases: [] });
    rerender(one);
    await pass();
    expect(result.current).toMatchObject({ status: "live", state: { title: "One" } });

    renders.length = 0;
    rerender(two);
    await pass();
    expect([...new Set(renders.map(({ state }) => state?.title))]).toEqual([undefined, "Two"]);
    expect(leases()).toEqual([two]);
    unmount();
    await pass();
    expect(leases()).toEqual([]);
  });

  test("says why a channel cannot be loaded", async () => {
    const { host, pass } = await setUp();
    const { result } = mount(() => useChannel(host, "session", "ahp-session:/gone"));
    await pass();
    expect(result.current).toMatchObject({ status: "ended", problem: { code: "NotFound" } });
  });

  test("lets go while an Activity hides it, and catches up when it shows again", async () => {
    const { host, testHost, pass, leases } = await setUp();
    const { session } = testHost.addSession({ title: "Old" });
    const page = (mode) => (
      <Activity mode={mode}>
        <Title host={host} session={session} />
      </Activity>
    );
    const { container, rerender } = render(page("visible"));
    await pass();
    rerender(page("hidden"));
    testHost.emit(session, rename("New"));
    await pass();
    expect(leases()).toEqual([]);
    rerender(page("visible"));
    await pass();
    expect(container.textContent).toBe("New");
  });
});

describe("useSession", () => {
  test("gives a handle that lasts through renders, and releases it", async () => {
    const { host, testHost, pass, leases } = await setUp();
    const { session, chat } = testHost.addSession();
    const { result, unmount } = mount(() => useSession(host, session, { tools: {} }));
    await pass();
    const { handle } = result.current;
    testHost.emit(session, rename("New"));
    await pass();
    expect(result.current).toMatchObject({ status: "live", state: { title: "New" } });
    expect(result.current.handle).toBe(handle);
    expect(leases()).toEqual([session, chat]);
    unmount();
    await pass();
    expect(leases()).toEqual([]);
  });

  test("leaks nothing when it unmounts while opening", async () => {
    const { host, testHost, pass, leases } = await setUp();
    const { session } = testHost.addSession();
    mount(() => useSession(host, session)).unmount();
    await pass();
    expect(leases()).toEqual([]);
  });

  test("says why a session did not open, and opens it once the host is back", async () => {
    const { host, testHost, pass, comeBack } = await setUp();
    const { session } = testHost.addSession();
    testHost.goOffline();
    const { result } = mount(() => useSession(host, session));
    await pass(60_000);
    expect(result.current).toMatchObject({ status: "ended", problem: { code: "RuntimeHostUnavailable" } });
    await comeBack();
    expect(result.current).toMatchObject({ status: "live", handle: { uri: session } });
  });
});

describe("useInbox", () => {
  test("lists what waits on the host, or in one session, until it is answered", async () => {
    const { host, testHost, pass, leases } = await setUp();
    const sessions = [testHost.addSession(), testHost.addSession()];
    const { result, unmount } = mount(() => [
      useInbox(host),
      useInbox(host, { session: { uri: sessions[1].session } }),
    ]);
    const chats = () => result.current.map(({ state }) => state.map(({ chat }) => chat));
    for (const { chat } of sessions) testHost.startTurn(chat, "Ask for approval");
    await pass(1_000);
    expect(chats().map((list) => list.sort())).toEqual([sessions.map(({ chat }) => chat), [sessions[1].chat]]);
    await act(async () => void result.current[1].state[0].approve());
    await pass(1_000);
    expect(chats()).toEqual([[sessions[0].chat], []]);
    unmount();
    await pass();
    expect(leases()).toEqual([]);
  });

  test("gives a request once, to the latest render's handler", async () => {
    const { host, testHost, pass } = await setUp();
    const seen = [];
    const { rerender } = mount((name) => useInbox(host, { onConfirm: () => seen.push(name) }), "first");
    rerender("second");
    testHost.startTurn(testHost.addSession().chat, "Ask for approval");
    await pass(1_000);
    rerender("third");
    await pass(1_000);
    expect(seen).toEqual(["second"]);
  });
});

test("the server's render takes no lease, and hydrates with no mismatch", async () => {
  const { host, testHost, pass, leases } = await setUp();
  const { session: uri } = testHost.addSession();
  const container = document.createElement("div");
  container.innerHTML = renderToString(<Page host={host} uri={uri} />);
  await pass();
  expect([container.textContent, leases()]).toEqual(["connected,loading,loading,loading,loading", []]);

  const errors = [];
  const root = await act(() =>
    hydrateRoot(container, <Page host={host} uri={uri} />, { onRecoverableError: (error) => errors.push(error) }),
  );
  await pass();
  expect([container.textContent, errors]).toEqual(["connected,live,live,live,live", []]);
  act(() => root.unmount());
});
