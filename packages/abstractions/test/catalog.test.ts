import {
  AUTOMATIONS_URI,
  ErrorCode,
  fixedChannel,
  isClientDispatchable,
  ROOT_URI,
  SessionStatus,
} from "@ahp/abstractions";
import { expect, test } from "vitest";
import catalog from "../../../schema/catalog.json" with { type: "json" };

const count = (record) => Object.keys(record).length;

function tally(types) {
  const counts = {};
  for (const type of types) counts[type.split("/")[0]] = (counts[type.split("/")[0]] ?? 0) + 1;
  return counts;
}

test("the protocol has 108 actions, 32 commands, 17 notifications, 16 error codes and 12 kinds of channel", () => {
  expect(count(catalog.actions)).toBe(108);
  expect(count(catalog.commands.client)).toBe(32);
  expect(count({ ...catalog.notifications.client, ...catalog.notifications.host })).toBe(17);
  expect(new Set(Object.values(ErrorCode)).size).toBe(16);
  expect(count(catalog.channels)).toBe(12);
});

test("a host may send eleven of the commands", () => {
  expect(count(catalog.commands.host)).toBe(11);
  expect(Object.keys(catalog.commands.client)).toEqual(expect.arrayContaining(Object.keys(catalog.commands.host)));
});

test("a client may dispatch only some of each channel's actions", () => {
  expect(tally(Object.keys(catalog.actions).filter((type) => isClientDispatchable({ type })))).toEqual({
    root: 1,
    session: 13,
    chat: 19,
    terminal: 5,
    changeset: 1,
    annotations: 5,
    automation: 3,
    automationRun: 1,
  });
  for (const type of ["chat/delta", "session/defaultChatChanged", "automation/set", "x-app/pinned", "constructor"]) {
    expect(isClientDispatchable({ type })).toBe(false);
  }
});

test("a command's channel is fixed only where the protocol fixes it", () => {
  expect(["initialize", "resourceRead", "runAutomation", "subscribe", "toString"].map(fixedChannel)).toEqual([
    ROOT_URI,
    ROOT_URI,
    AUTOMATIONS_URI,
    undefined,
    undefined,
  ]);
});

test("the activity mask separates a status from its flags", () => {
  const { ActivityMask, InputNeeded, IsArchived, IsRead } = SessionStatus;
  expect((InputNeeded | IsRead | IsArchived) & ActivityMask).toBe(InputNeeded);
});
