import { connect } from "@ahp/client";
import { FakeClock, TestHost } from "@ahp/testing";
import { onTestFinished } from "vitest";

export const HABITS = ["spec", "vscode"];

/** A `TestHost` on a fake clock, with one session and a connected client. */
export async function onTestHost(hostOptions, options) {
  const clock = new FakeClock();
  const testHost = new TestHost({ clock, ...hostOptions });
  const sent = [];
  const problems = [];
  testHost.onFrame(({ from, message }) => from === "client" && sent.push(message));
  const join = (more) => {
    const host = connect({
      clock,
      transport: testHost.transport,
      onProblem: (problem) => problems.push(problem),
      ...more,
    });
    onTestFinished(() => host.close());
    return host;
  };
  onTestFinished(() => testHost.close());
  const uris = testHost.addSession({ title: "old" });
  const host = join(options);
  await clock.settle();
  const count = (method) => sent.filter((frame) => frame.method === method).length;
  return { clock, testHost, host, join, sent, count, problems, uris };
}
