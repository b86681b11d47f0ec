// A server in a process of its own. It sends its URL, answers each message with its usage, and closes on disconnection.
import type { Usage } from "./server.js";

const [kind, path = "", token = "", maxUnsentBytes] = process.argv.slice(2);

const { url, close } =
  kind === "floor"
    ? { url: await (await import("./floor.js")).serveFloor(), close: undefined }
    : await (await import("./ours.js")).serveOurs(path, token, Number(maxUnsentBytes));

process.on("message", (message) => {
  const { user, system } = process.cpuUsage();
  if (message === "collect") globalThis.gc?.();
  const { rss, heapUsed } = process.memoryUsage();
  const peakBytes = process.resourceUsage().maxRSS * 1024;
  process.send?.({ cpuMs: (user + system) / 1000, rss, heapUsed, peakBytes } satisfies Usage);
});
process.once("disconnect", async () => {
  await close?.();
  process.exit();
});
process.send?.(url);
