import type { HostConnection } from "@ahp/client";

declare const host: HostConnection;
const session = host.channel("session", "test:/s");
const retitle = { type: "session/titleChanged", title: "new" } as const;

session.dispatch(retitle);
session.dispatch(({ title }) => (title ? undefined : retitle));
// @ts-expect-error Only a host may send this.
session.dispatch({ type: "session/ready" });
// @ts-expect-error Nor may a chooser.
session.dispatch(() => ({ type: "session/ready" }));
// @ts-expect-error This belongs to another kind of channel.
host.channel("chat", "test:/c").dispatch(retitle);
// @ts-expect-error A stateless channel takes no action.
host.channel("otlp", "ahp-otlp://logs/info").dispatch(retitle);
// @ts-expect-error There is no state until the channel has loaded.
session.getSnapshot().state.title;

host.request("listSessions", {});
// @ts-expect-error This command's channel is not fixed.
host.request("disposeSession", {});
