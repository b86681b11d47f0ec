import { expandChangesetUri, unwrap } from "@ahp/client";
import { expect, test } from "vitest";

test("a template with no variables is its own URI", () => {
  expect(unwrap(expandChangesetUri("copilotcli:/a%20b/changeset/session"))).toBe("copilotcli:/a%20b/changeset/session");
});

test("values are percent-encoded but for unreserved characters", () => {
  const variables = { originalTurnId: "a/b c!(é)\n", modifiedTurnId: "$&{turnId}-._~" };
  expect(unwrap(expandChangesetUri("s:/compare/{originalTurnId}/{modifiedTurnId}", variables))).toBe(
    "s:/compare/a%2Fb%20c%21%28%C3%A9%29%0A/%24%26%7BturnId%7D-._~",
  );
});

test.each(["turnId", "branch", "constructor", "+turnId"])("the missing variable %s is named", (name) => {
  expect(Object.keys(expandChangesetUri(`s:/{${name}}`, { originalTurnId: "t" }).problem.errors)).toEqual([name]);
});
