import { connect, createSession, tool, unwrap } from "@ahp/client";
import { attachFile, pluginFolder } from "@ahp/client/node";
import { webSocket } from "@ahp/transport-ws";
import { z } from "zod";

const { AHP_URL = "ws://localhost:5172", AHP_TOKEN, AHP_AUTH_TOKEN, AHP_MODEL } = process.env;
const [photo = "photo.jpg", question = "What should I pack for this place?"] = process.argv.slice(2);

const weather = tool({
  description: "Gives the weather in a city.",
  input: z.object({ city: z.string() }),
  autoApprove: true,
  run: ({ city }) => ({ city, celsius: 21 }),
});
const plugin = unwrap(await pluginFolder(new URL("plugin", import.meta.url)));
const attachments = [unwrap(await attachFile(photo))];

await using host = connect({ transport: webSocket(AHP_URL, { token: AHP_TOKEN }), auth: () => AHP_AUTH_TOKEN });
await using session = unwrap(await createSession(host, { tools: { weather }, plugins: [plugin] }));
const turn = session.chat.send(question, { model: AHP_MODEL, attachments, onConfirm: (call) => call.deny() });
for await (const text of turn.text()) process.stdout.write(text);
