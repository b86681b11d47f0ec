// Runs the built packages, and prints what happened as JSON.
import { AjvSerializer } from "@ahp/serializer-ajv";
import { connect, createSession, unwrap } from "../../client/dist/index.js";
import { TestHost } from "../../testing/dist/index.js";

const testHost = new TestHost({ script: () => [{ kind: "text", text: "Checked all the way." }] });
const host = connect({ transport: testHost.transport, serializer: new AjvSerializer() });
const session = unwrap(await createSession(host, {}));
const { text } = unwrap(await session.chat.send("Hello").wait());

testHost.handle("resourceRead", () => ({ encoding: "utf-8" }));
const { problem } = await host.request("resourceRead", { uri: "file:///a" });
console.log(JSON.stringify({ text, errors: problem?.errors }));

await host.close();
await testHost.close();
