const say = (text: string) => ({ kind: "text", text });

/** Read anew for each call, so that a tool can tell a repeated run from a new call. */
const withInput = (step: object, nameCall: () => string) =>
  Object.defineProperty(step, "input", { enumerable: true, get: () => ({ call: nameCall() }) });

const after = (call) => [say(`The call is ${call.status}. `)];

const MIDDLES = {
  plain: () => [{ kind: "reasoning", text: "Let me think." }, say("One two three four five six. ")],
  slow: () => [{ kind: "wait", ms: 5_000 }],
  approval: (nameCall) => [withInput({ kind: "tool", name: "deploy", confirm: true, after }, nameCall)],
  review: (nameCall) => [withInput({ kind: "tool", name: "read", confirm: true, confirmResult: true }, nameCall)],
  tool: (nameCall) => [withInput({ kind: "clientTool", name: "lookup", after }, nameCall)],
  guardedTool: (nameCall) => [withInput({ kind: "clientTool", name: "erase", confirm: true, after }, nameCall)],
  question: () => [{ kind: "question", message: "Which one?" }],
  failure: () => [{ kind: "fail", message: "The model is busy.", resumable: true }],
};

/** The first word of a prompt says what the agent does between its greeting and its farewell. */
export const TOPICS = Object.keys(MIDDLES);

export const scriptFor = (nameCall: () => string) => (prompt: string) => [
  say(`About ${prompt}. `),
  ...MIDDLES[prompt.split(" ")[0]](nameCall),
  say("That is all."),
];
