import { connect } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { act, cleanup, renderHook } from "@testing-library/react";
import { expect, onTestFinished } from "vitest";

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

/** A connected client and its host on a fake clock. `pass` lets time go by, and React render. */
export async function setUp(options = {}) {
  const clock = new FakeClock();
  const testHost = new TestHost({ clock, ...options });
  const problems = [];
  const host = connect({ transport: testHost.transport, clock, onProblem: (problem) => problems.push(problem) });
  const pass = (ms = 0) => act(() => clock.advance(ms));
  onTestFinished(async () => {
    cleanup();
    await Promise.all([host.close(), testHost.close(), clock.advance(10_000)]);
    expect(problems).toEqual([]);
  });
  await pass();
  const atRest = host.subscriptions;
  const leases = () => host.subscriptions.filter((uri) => !atRest.includes(uri));
  async function comeBack() {
    testHost.goOnline();
    await act(async () => void host.reconnect());
    await pass();
  }
  return { testHost, host, pass, leases, comeBack };
}

/** Mounts a hook under StrictMode, and keeps what each render gave. */
export function mount(hook, initialProps) {
  const renders = [];
  const record = (props) => {
    const value = hook(props);
    renders.push(value);
    return value;
  };
  return { ...renderHook(record, { initialProps, reactStrictMode: true }), renders };
}
