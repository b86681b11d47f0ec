import { connect } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { onTestFinished } from "vitest";

/** A connection to a host with the sessions "One" and "Two". */
export function twoSessions() {
  const clock = new FakeClock();
  const testHost = new TestHost({ clock });
  const host = connect({ transport: testHost.transport, clock });
  onTestFinished(() => Promise.all([host.close(), testHost.close(), clock.advance(10_000)]));
  const [one, two] = ["One", "Two"].map((title) => testHost.addSession({ title }).session);
  const held = () => host.subscriptions.filter((uri) => uri === one || uri === two);
  return { clock, testHost, host, one, two, held };
}
