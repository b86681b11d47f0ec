import { fileURLToPath } from "node:url";
import { demoHost } from "../server/demo-host.js";
import { serve } from "../server/serve.js";
import { launchChromium } from "./chromium.js";

await using browser = await launchChromium();
await using host = demoHost();
const server = await serve(host);
try {
  const page = await browser.newPage({ viewport: { width: 1040, height: 860 }, deviceScaleFactor: 1.5 });
  await page.goto(server.url);
  await page.getByRole("button", { name: "New session" }).click();
  await page.getByLabel("Message").fill("Fix the retry test");
  await page.getByRole("button", { name: "Send" }).click();
  await page.getByRole("button", { name: "Approve", disabled: false }).waitFor();
  await page.getByRole("button", { name: "New session", disabled: false }).waitFor();
  await page.screenshot({ path: fileURLToPath(new URL("../../../docs/web-chat.png", import.meta.url)) });
} finally {
  await server.close();
}
