import type { StateAction } from "@ahp/abstractions";
import type { Agent } from "../../agent/agent.js";
import type { ActiveClients } from "../sessions/active-clients.js";
import { type ActionLog, only } from "../state/action-log.js";
import type { Terminals } from "../terminals/terminals.js";
import type { Client } from "../wire/client.js";
import { type RuleNeeds, refusalOf, vscodeIgnores } from "./validation.js";

interface Needs extends RuleNeeds {
  readonly log: ActionLog;
  readonly agent: Agent;
  readonly terminals: Terminals;
  readonly activeClients: ActiveClients;
}

/** Judges the actions that clients send, and carries out those that it accepts. */
export class Dispatcher {
  readonly #needs: Needs;
  /** Reasons with which to reject the next dispatches. */
  readonly #rejections: string[] = [];

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  rejectNext(reason: string): void {
    this.#rejections.push(reason);
  }

  dispatch(uri: string, action: StateAction, client: Client, clientSeq: number): void {
    const { env, channels, log } = this.#needs;
    const channel = channels.open(uri);
    if (!channel || (env.vscode && vscodeIgnores(channel, action))) return;
    const rejectionReason = this.#rejections.shift() ?? refusalOf(this.#needs, channel, action, client);
    const origin = { clientId: client.clientId, clientSeq };
    if (rejectionReason !== undefined) {
      const audience = env.vscode ? undefined : only(client.clientId);
      log.publish({ channel: uri, action, origin, rejectionReason }, channel.state, audience);
      return;
    }
    const isEchoed = !env.vscode || (channel.kind !== "automation" && action.type !== "automationRun/cancelRequested");
    if (isEchoed) channels.apply(uri, action, origin);
    else if (action.type === "automation/removed") channels.apply(uri, action);
    this.#perform(uri, action);
  }

  /** What the host does about an accepted action. The same action from the host itself sets off none of it. */
  #perform(uri: string, action: StateAction): void {
    const { channels, sessions, agent, terminals, activeClients, automations } = this.#needs;
    switch (action.type) {
      case "chat/turnStarted":
        agent.runTurn(uri);
        break;
      case "chat/turnResume":
        agent.resumeTurn(uri);
        break;
      case "session/titleChanged": {
        const session = sessions.ownerOf(uri);
        if (session)
          channels.apply(session, { type: "session/chatUpdated", chat: uri, changes: { title: action.title } });
        break;
      }
      case "terminal/input":
        terminals.type(uri, action.data);
        break;
      case "session/activeClientRemoved":
        activeClients.failCalls(action.clientId, uri);
        break;
      default:
        automations.perform(uri, action);
    }
  }
}
