import { createInterface } from "node:readline";
import { connect, openInbox, type PendingConfirmation, previewToolCall, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";

const { AHP_URL = "ws://localhost:5172", AHP_TOKEN } = process.env;
const ALLOWED_COMMANDS = ["npm test", "mkdir -p build"];
const asked: PendingConfirmation[] = [];

await using host = connect({ transport: webSocket(AHP_URL, { token: AHP_TOKEN }) });
using _inbox = openInbox(host, {
  async onConfirm(request) {
    const { toolName } = request.toolCall;
    const { input = "", edits } = unwrap(await previewToolCall(host, request.toolCall));
    if (toolName === "bash" && ALLOWED_COMMANDS.includes(input)) return request.approve();
    const number = asked.push(request);
    return console.log(`${JSON.stringify({ toolName, input, edits })}\nType "yes ${number}" or "no ${number}".`);
  },
});
for await (const line of createInterface({ input: process.stdin })) {
  const [answer, number] = line.trim().split(" ");
  const request = asked[Number(number) - 1];
  const outcome = await (answer === "yes" ? request?.approve() : request?.deny());
  console.log(outcome?.ok ? "Sent." : (outcome?.problem.detail ?? "There is no such request."));
}
