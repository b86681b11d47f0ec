import { connect, type Result, ROOT_URI, unwrap } from "@ahp/client";
import { AjvSerializer } from "@ahp/serializer-ajv";
import { TestHost } from "@ahp/testing";
import { wire } from "./generated/wire.js";

await using testHost = new TestHost();
await using host = connect({ transport: testHost.transport, serializer: new AjvSerializer({ wires: [wire] }) });
unwrap(await host.ready());

// The client asks the host.
const add = (text: string) => host.request("x-notes/add", { channel: ROOT_URI, text });
const show = (result: Result<{ count: number }>) =>
  console.log(result.ok ? `Notes: ${result.value.count}` : result.problem.detail);

testHost.handle("x-notes/add", () => ({ count: 1 }));
show(await add("Buy milk"));
show(await add(""));
testHost.handle("x-notes/add", () => ({ count: "two" }));
show(await add("Buy bread"));

// The host asks the client.
const review = (text: unknown) =>
  testHost.request("x-notes/review", { channel: ROOT_URI, text }).then(
    (answer) => console.log(`Review: ${JSON.stringify(answer)}`),
    (error: Error) => console.log(error.message),
  );

host.onRequest("x-notes/review", ({ text }) => ({ stars: text.split(" ").length }));
await review("Buy milk");
await review(7);
await review("A note with far too many words");
