import type { SessionConfigSchema } from "@ahp/abstractions";
import { problem } from "@ahp/abstractions";
import { initialValues } from "../../rules/config.js";
import { projectSchema } from "../../rules/dialects.js";
import { clip, invalidParams, messageOf, tokenRequired, unavailable, withoutSecrets } from "../../support/problems.js";
import { within } from "../../support/within.js";
import { type CommandServices, type Commands, openFor } from "./command.js";

const NO_SETTINGS: SessionConfigSchema = { type: "object", properties: {} };
const MAX_TOKEN_LENGTH = 64 * 1024;
/** The connection's later messages wait for the check. */
const TOKEN_CHECK_MS = 10_000;

export const agentCommands = ({ access, agents, runtime }: CommandServices): Commands => ({
  async authenticate({ resource, token, target, expiresIn = Number.POSITIVE_INFINITY }, { peer, reply }) {
    access.require({ principal: peer.principal, operation: "authenticate" });
    if (target) throw invalidParams("This host has no MCP servers, so a token can have no target.");
    const guards = agents.guarding(resource);
    if (guards.length === 0) throw invalidParams(`No agent of this host asks for a token for ${clip(resource)}.`);
    if (token.length > MAX_TOKEN_LENGTH) throw invalidParams(`A token may have ${MAX_TOKEN_LENGTH} characters.`);
    for (const agent of token ? guards : []) {
      let isAccepted: boolean;
      try {
        isAccepted =
          !agent.checkToken ||
          (await within(runtime.clock, TOKEN_CHECK_MS, agent.checkToken(resource, token))) === true;
      } catch (cause) {
        const detail = `The agent "${agent.provider}" failed to check a token`;
        runtime.report(problem("HostError", `${detail}: ${withoutSecrets(messageOf(cause), [token])}`));
        throw unavailable(`${detail}.`);
      }
      const resources = agent.protectedResources?.filter((one) => one.resource === resource);
      if (!isAccepted) throw tokenRequired(`The agent "${agent.provider}" refused the token.`, { resources });
    }
    if (token) peer.tokens.set(resource, { token, expiresAt: runtime.clock.now() + expiresIn * 1000 });
    else peer.tokens.delete(resource);
    reply({});
  },

  resolveSessionConfig({ provider, config }, { peer, reply }) {
    const { info, config: schema = NO_SETTINGS } = agents.require(provider);
    access.require({ principal: peer.principal, operation: "resolveSessionConfig", provider: info.provider });
    reply({ schema: projectSchema(schema, peer.dialect), values: initialValues(schema, config).values });
  },

  sessionConfigCompletions({ provider, property, query = "" }, { peer, reply }) {
    const { info, config: schema = NO_SETTINGS } = agents.require(provider);
    access.require({ principal: peer.principal, operation: "sessionConfigCompletions", provider: info.provider });
    const { enum: values = [], enumLabels = [] } = schema.properties[property] ?? {};
    const items = values.map((value, index) => ({ value: String(value), label: enumLabels[index] ?? String(value) }));
    reply({
      items: items.filter(({ value, label }) => `${value} ${label}`.toLowerCase().includes(query.toLowerCase())),
    });
  },

  async completions({ channel }, call) {
    await openFor(access, call, "completions", channel.startsWith("ahp-chat:") ? "chat" : "session", channel);
    call.reply({ items: [] });
  },
});
