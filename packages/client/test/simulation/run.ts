import { App } from "./app.js";
import { asAuditor } from "./auditor.js";
import { CLIENTS } from "./plan.js";
import { quieten } from "./quiet.js";
import { addSession, STEPS } from "./steps.js";
import { World } from "./world.js";

const TERMINAL = {
  title: "Shell",
  content: [],
  claim: { kind: "client", clientId: "A" },
  lifecycle: { status: "running" },
};

function take(world: World, step): void {
  const { kind, client, pick, variant, when } = step;
  const app = world.clients[client];
  const now = () => {
    world.log?.(`STEP ${app.name} ${kind} ${pick} ${variant} (${when})`);
    STEPS[kind].take({ world, app, pick, variant });
    world.ledger.poll();
  };
  if (when === "now") now();
  else app.line.defer(step, () => app.closed || now());
}

async function play(world: World): Promise<void> {
  const { plan, clock, host, clients, retired, violations } = world;
  const pass = async (ms: number): Promise<void> => {
    await clock.advance(ms);
    for (const app of [...clients, ...retired]) app.checkAtRest();
  };
  const { session, chat } = addSession(world);
  addSession(world);
  await asAuditor(world, (client) =>
    client.request("createChat", { channel: session, chat: chat.replace("default", "second") }),
  );
  world.ledger.poll();
  host.addChannel("terminal", "ahp-terminal:/first", TERMINAL);
  world.ledger.follow("terminal", "ahp-terminal:/first");
  for (const name of "ABC".slice(0, CLIENTS)) clients.push(new App(world, name));

  for (const step of plan.opening) take(world, { ...step, when: "now" });
  for (const step of plan.steps) {
    if (violations.length) return;
    if (plan.without.includes(step.kind)) continue;
    take(world, { ...step, kind: plan.favourites[step.favourite] ?? step.kind });
    if (step.pause === "microtasks") for (let turn = 0; turn <= step.skip; turn++) await undefined;
    else if (step.pause !== "nothing") await pass(step.pause);
  }
  await quieten(world, pass);
  if (violations.length) return;

  for (const app of clients) app.close();
  await pass(0);
  for (const app of [...clients, ...retired]) {
    app.checkSettled();
    app.checkNothingIsLeft();
    if (violations.length) return;
    app.dispatches.checkOutcomes();
    for (const turn of app.turns) turn.checkOutcome();
  }
  if (host.connectionCount) world.violate(`The host still has ${host.connectionCount} connections.`);
}

/**
 * Plays one plan. Gives the invariants that it broke, and the paths that it reached. `hostFor` makes another host than
 * the test host, with the same controls.
 */
export async function simulate(plan, trace?: string[], hostFor?) {
  const world = new World(plan, trace, hostFor);
  const unhandled = (reason) => world.violate(`A rejection went unhandled: ${reason?.stack ?? reason}`);
  process.on("unhandledRejection", unhandled);
  try {
    await play(world);
  } finally {
    for (const app of world.clients) app.line.disarm();
    await world.host.close();
    await world.clock.settle();
    process.off("unhandledRejection", unhandled);
  }
  return { violations: world.violations, reached: world.reached };
}
