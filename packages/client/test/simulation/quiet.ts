import { asAuditor, listSessions } from "./auditor.js";
import { appNamed, callsOf } from "./ledger.js";
import { difference, same } from "./same.js";

/** Longer than a keep-alive round or a blocked `subscribe`, a request's timeout and the longest backoff together. */
const RECOVERY_MS = 100_000;
const MAX_ROUNDS = 40;

/** Whether a turn is waiting for an app that no longer follows it, or no longer serves its tool. */
function isAbandoned({ clients }, session: string, turn): boolean {
  const running = callsOf(turn).find(({ status, contributor }) => status === "running" && contributor);
  if (!running) return !clients.some((app) => app.turns.some((own) => own.prompt === turn.message.text && !own.result));
  const owner = clients.find(({ name }) => name === appNamed(running.contributor.clientId));
  return !owner?.sessions.some(
    ({ handle, tools }) => tools && handle.uri === session && handle.getSnapshot().status !== "ended",
  );
}

/** Nobody else will end these, and they would hold up the queue behind them for ever. */
function cancelAbandonedTurns(world): boolean {
  const abandoned = world.ledger.existing("chat").flatMap(({ uri, session, history }) => {
    const turn = history.at(-1).activeTurn;
    return turn && isAbandoned(world, session, turn) ? [{ uri, turnId: turn.id }] : [];
  });
  for (const { uri, turnId } of abandoned) world.host.emit(uri, { type: "chat/turnCancelled", turnId, duration: 0 });
  return abandoned.length > 0;
}

/** After a silence the client gives a `subscribe` longer, so one that goes unanswered then is retried late. */
const awaitsLongRetry = ({ line, leases }): boolean =>
  leases.some(({ lease }) => line.current.unanswered.has(lease.uri) && lease.getSnapshot().status !== "live");

function checkCatalogue({ world, name, host }, expected): void {
  const { status, state } = host.sessions.getSnapshot();
  const byUri = (list) => Object.fromEntries(list.map((summary) => [summary.resource, summary]));
  const times = (list) => list.map(({ modifiedAt }) => modifiedAt);
  if (status !== "live") world.violate(`${name}'s sessions are still ${status}.`);
  else if (!same(byUri(state), byUri(expected)))
    world.violate(`${name}'s sessions differ from the host's: ${difference(byUri(state), byUri(expected))}.`);
  else if (!same(times(state), times(expected))) world.violate(`${name}'s sessions are out of order.`);
}

/** Stops the faults, lets everything finish, and checks that all has come right. */
export async function quieten(world, pass: (ms: number) => Promise<void>): Promise<void> {
  world.log?.("the faults stop");
  world.windingDown = true;
  for (const app of [...world.clients, ...world.retired]) {
    app.line.disarm();
    app.line.heal();
    app.host.sessions.getSnapshot();
    for (const turn of app.turns) turn.answer(true);
  }
  await pass(RECOVERY_MS);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    if (!cancelAbandonedTurns(world) && !world.clients.some((app) => app.busy || awaitsLongRetry(app))) break;
    await pass(20_000);
  }
  const sessions = await asAuditor(world, listSessions);
  for (const app of world.clients) {
    const { status } = app.host.state.getSnapshot();
    if (status !== "connected" || !app.line.current.clear) world.violate(`${app.name} is ${status}, on no clear link.`);
    for (const audit of app.leases) audit.checkRecovered();
    checkCatalogue(app, sessions);
    app.checkSettled();
  }
}
