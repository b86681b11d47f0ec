import open from "open";
import { demoHost } from "./demo-host.js";
import { serve } from "./serve.js";

const { url } = await serve(demoHost());
console.log(`The chat is at ${url}. Press Ctrl+C to stop.`);
if (!process.argv.includes("--no-open")) await open(url).catch(() => console.log("Open that address in a browser."));
