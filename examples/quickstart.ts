import { connect, createSession, unwrap } from "@ahp/client";
import { webSocket } from "@ahp/transport-ws";

const { AHP_URL = "ws://localhost:5172", AHP_TOKEN, AHP_AUTH_TOKEN, AHP_MODEL } = process.env;

await using host = connect({ transport: webSocket(AHP_URL, { token: AHP_TOKEN }), auth: () => AHP_AUTH_TOKEN });
await using session = unwrap(await createSession(host));

const turn = session.chat.send("Say hello", { model: AHP_MODEL, onConfirm: (call) => call.deny() });
for await (const text of turn.text()) process.stdout.write(text);
