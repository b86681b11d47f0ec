import { createAutomation, listAutomations, openAutomation, openSession, ROOT_URI, unwrap, waitFor } from "@ahp/client";
import { expect, onTestFinished, test } from "vitest";
import { GREETING, MODEL_ID } from "../src/index.js";
import { connectTo, failure } from "./support/client.js";
import { newFolder, useVsCode } from "./support/vscode.js";

const vscode = useVsCode();

const yearly = (expression = "0 0 1 1 *") => [{ kind: "schedule", id: "t", schedule: { expression, timeZone: "UTC" } }];

test("an automation is locked at first; once the host is unlocked it is run, changed, cancelled and removed", async () => {
  const { host } = await connectTo(vscode.url);
  const folder = await newFolder(vscode);
  const session = { model: MODEL_ID, workingDirectories: [folder.uri] };
  using automation = unwrap(await createAutomation(host, { title: "Greet", prompt: "Hello", session }));
  expect(await automation.run()).toMatchObject(
    failure("PolicyRejected", { detail: expect.stringContaining("locked") }),
  );

  using root = host.channel("root", ROOT_URI);
  const migration = { version: 1, status: "complete", resources: [] };
  unwrap(await root.dispatch({ type: "root/configChanged", config: { automationsEnabled: true } }));
  unwrap(await root.dispatch({ type: "root/configChanged", config: { "vscode.automationMigration": migration } }));

  using run = unwrap(await automation.run({ requestId: "once" }));
  const result = unwrap(await run.wait());
  expect(result.status).toBe("completed");
  await using worked = unwrap(await openSession(host, result.session));
  expect(unwrap(await worked.chat.follow().wait()).text).toBe(GREETING);
  using again = unwrap(await automation.run({ requestId: "once" }));
  expect(again.uri).toBe(run.uri);

  unwrap(await automation.update({ prompt: "COUNT", triggers: yearly() }));
  unwrap(await automation.update({ prompt: "COUNT" }));
  expect(await automation.update({ triggers: yearly("often") })).toMatchObject(failure("PolicyRejected"));
  expect(await automation.update({ session: { config: { isolation: "foldr" } } })).toMatchObject(
    failure("ValidationFailed"),
  );
  expect(unwrap(await listAutomations(host))).toMatchObject([
    {
      definition: {
        title: "Greet",
        message: { text: "COUNT" },
        session: { model: { id: MODEL_ID } },
        triggers: yearly(),
      },
    },
  ]);

  onTestFinished(vscode.model.holdCounting());
  using counting = unwrap(await automation.run());
  unwrap(await waitFor(counting, ({ primarySession }) => primarySession));
  unwrap(await counting.cancel());
  expect(unwrap(await counting.wait()).status).toBe("cancelled");
  using early = unwrap(await automation.run());
  unwrap(await early.cancel());
  expect(unwrap(await early.wait()).status).toBe("cancelled");

  unwrap(await automation.update({ prompt: "FAIL" }));
  using failing = unwrap(await automation.run());
  expect(await failing.wait()).toMatchObject(failure("TurnFailed"));

  unwrap(await automation.delete());
  expect(await openAutomation(host, automation.uri)).toMatchObject(failure("NotFound"));
});
