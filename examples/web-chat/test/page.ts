// Importing this gives each test of a file a new tab with the page in it, and a host with no sessions.
import { connect, unwrap, waitFor } from "@ahp/client";
import { FakeClock, type Step, TestHost } from "@ahp/testing";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { serve } from "../server/serve.js";
import { launchChromium } from "./chromium.js";

export const PAUSE = { kind: "wait", ms: 1_000 };
export const say = (text) => ({ kind: "text", text });

// The host's time stands still, so a test decides when a paused reply goes on.
export const clock = new FakeClock();
let steps: Step[] | undefined;
export const testHost = new TestHost({ clock, script: () => steps });
let browser: Browser;
export let server: Awaited<ReturnType<typeof serve>>;
export let page: Page;
export const complaints: string[] = [];

export const button = (name) => page.getByRole("button", { name, exact: true });
export const log = () => page.getByRole("log");
export const see = (text, scope = log()) => scope.getByText(text, { exact: true }).waitFor();
export const seeStatus = (status) => see(status, page.getByRole("status"));
export const seeAlert = (hasText) => page.getByRole("alert").filter({ hasText }).waitFor();

/** Sets what the agent does in each later turn. */
export function script(next) {
  steps = next;
}

export async function send(prompt) {
  await page.getByLabel("Message").fill(prompt);
  await page.keyboard.press("Enter");
}

export async function startChat(prompt, next) {
  script(next);
  await button("New session").click();
  await see("What shall we work on?");
  await send(prompt);
}

export async function connectTo(url, token = "") {
  await button("Change host").click();
  await page.getByLabel("URL").fill(url);
  await page.getByLabel("Token").fill(token);
  await button("Connect").click();
}

beforeAll(async () => {
  browser = await launchChromium();
  server = await serve(testHost);
});

afterAll(() => Promise.all([browser?.close(), server?.close(), testHost.close()]));

beforeEach(async () => {
  complaints.length = 0;
  steps = undefined;
  page = await openTab();
});

export async function openTab() {
  const page = await browser.newPage();
  page.setDefaultTimeout(30_000);
  // The page logs the SDK's problems, such as an invalid frame, as warnings.
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  await page.goto(server.url);
  await see("Connected", page.getByRole("status"));
  return page;
}

async function removeSessions() {
  const host = connect({ transport: testHost.transport });
  for (const { resource } of unwrap(await waitFor(host.sessions))) testHost.disposeSession(resource);
  await host.close();
}

afterEach(async () => {
  testHost.unmute();
  testHost.goOnline();
  const violations = await page.evaluate(() => window.violations);
  await page.close();
  await removeSessions();
  // Chromium logs each attempt to connect that fails, which some tests bring about.
  const unexpected = complaints.filter((text) => !text.startsWith("WebSocket connection to"));
  expect({ violations, complaints: unexpected }).toEqual({ violations: [], complaints: [] });
});
