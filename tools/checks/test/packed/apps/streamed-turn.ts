// Runs on every runtime, so it has no `using` and no import from Node.
import { connect, createSession, ROOT_URI, unwrap } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { webSocket } from "@ahp/transport-ws";

declare module "@ahp/abstractions" {
  interface ClientNotificationMap {
    "x-test/cut": { channel: string };
    "x-test/count": { channel: string };
  }
}

/** Streams a turn whose connection the host cuts midway, and then sends many frames on the new one. */
export async function streamedTurn(url: string, frames: number): Promise<string> {
  const host = connect({ transport: webSocket(url, { token: "secret" }), serializer: new AjvSerializer() });
  try {
    const session = unwrap(await createSession(host));
    const turn = session.chat.send("Say hello");
    let text = "";
    for await (const chunk of turn.text()) {
      if (text === "") unwrap(await host.notify("x-test/cut", { channel: ROOT_URI }));
      text += chunk;
    }
    for (let sent = 1; sent <= frames; sent++) {
      unwrap(await host.notify("x-test/count", { channel: ROOT_URI }));
      if (sent % 1000 === 0) unwrap(await host.request("ping", { channel: ROOT_URI }));
    }
    const malformed = await host.request("resourceRead", { uri: "file:///a" });
    return JSON.stringify({ text, malformed: malformed.ok || malformed.problem.code });
  } finally {
    await host.close();
  }
}

// @ts-expect-error This would pass if the types had not resolved.
export const notAnOption: Parameters<typeof connect>[0] = 1;
