import type { Job, Run } from "../jobs.js";
import { times } from "../scripts.js";
import { cpuMs } from "./measure.js";

/** Reads `size` resources, `inFlight` at a time. The host answers each with its URI. */
export async function timeRequests<Reply>(
  { size, inFlight = 1 }: Job,
  read: (params: { channel: "ahp-root://"; uri: string }) => Promise<Reply>,
  dataOf: (reply: Reply) => string,
): Promise<Run> {
  const answers = times(size, () => "");
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < size) {
      const index = next++;
      answers[index] = dataOf(await read({ channel: "ahp-root://", uri: `file:///${index}` }));
    }
  };
  const cost = await cpuMs(() => Promise.all(times(inFlight, lane)));
  return { cost, outcome: answers.join() };
}
