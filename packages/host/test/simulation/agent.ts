import { AhpError, problem } from "@ahp/abstractions";

/** The agent of the client's simulation, on this host's seam. It stops for good once `isDead` says so. */
export function simulatedAgent(world, isDead: () => boolean) {
  const { clock, plan } = world;
  const never = new Promise(() => {});

  async function pause(ms: number): Promise<void> {
    if (ms) await new Promise((resolve) => clock.setTimer(ms, resolve));
    if (isDead()) await never;
  }

  async function say(turn, text: string): Promise<void> {
    for (const word of text.split(/(?<= )/)) {
      await pause(plan.chunkDelayMs);
      await turn.text(word);
    }
  }

  async function ownTool(turn, name: string, questions: number): Promise<void> {
    const call = turn.toolCall({ name, input: { call: world.unique("call") } });
    for (let asked = 0; asked < questions; asked++) await call.confirm();
    call.complete("Done.");
    await say(turn, "The call is over. ");
  }

  async function clientTool(turn, name: string, confirm: boolean): Promise<void> {
    const { ok } = await turn.callTool(name, { call: world.unique("call") }, { confirm });
    await say(turn, `The call ${ok ? "worked" : "failed"}. `);
  }

  const topics = {
    plain: (turn) => turn.reasoning("Let me think.").then(() => say(turn, "One two three four five six. ")),
    slow: () => pause(5_000),
    approval: (turn) => ownTool(turn, "deploy", 1),
    review: (turn) => ownTool(turn, "read", 2),
    tool: (turn) => clientTool(turn, "lookup", false),
    guardedTool: (turn) => clientTool(turn, "erase", true),
    question: (turn) => turn.ask({ questions: [{ id: "answer", kind: "text", message: "Which one?" }] }),
    failure: () =>
      Promise.reject(new AhpError(problem("ProviderUnavailable", "The model is busy.", { resumable: true }))),
  };

  return {
    provider: "helper",
    protectedResources: plan.needsToken ? [{ resource: "https://api.test" }] : undefined,
    async run(turn) {
      if (!turn.resumed) {
        await say(turn, `About ${turn.prompt}. `);
        await topics[turn.prompt.split(" ")[0]](turn);
      }
      await say(turn, "That is all.");
    },
  };
}
