// The SDK checks what an agent sends unasked, but not its answers. These are the parts of them that the bridge reads.
// `models` and `usage` are outside stable ACP, so a shape that is not understood counts as absent.
import { z } from "zod";

const optional = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const named = { name: z.string(), description: optional(z.string()) };
const choice = z.object({ value: z.string(), ...named });
const group = z.object({ options: z.array(choice) });

const configOption = z.object({
  id: z.string(),
  ...named,
  category: optional(z.string()),
  currentValue: z.union([z.string(), z.boolean()]),
  options: z
    .array(z.union([choice, group]))
    .transform((entries) => entries.flatMap((entry) => ("options" in entry ? entry.options : [entry])))
    .optional(),
});

const offer = z.object({
  configOptions: optional(z.array(optional(configOption)).transform((all) => all.filter((one) => one !== undefined))),
  modes: optional(
    z.object({ currentModeId: z.string(), availableModes: z.array(z.object({ id: z.string(), ...named })) }),
  ),
  models: optional(
    z.object({ currentModelId: z.string(), availableModels: z.array(z.object({ modelId: z.string(), ...named })) }),
  ),
});
/** The settings that an agent offers for a session. */
export type Offer = z.infer<typeof offer>;

export const optionalOffer = offer.catch({});
export const savedOffer = z.object({ offer });
export const newSession = offer.extend({ sessionId: z.string() });

const flag = optional(z.boolean());
export const handshake = z.object({
  protocolVersion: z.number(),
  agentInfo: optional(z.object({ name: z.string() })),
  agentCapabilities: optional(
    z.object({
      loadSession: flag,
      promptCapabilities: optional(z.object({ image: flag, audio: flag, embeddedContext: flag })),
      sessionCapabilities: optional(z.object({ resume: optional(z.object({})) })),
    }),
  ),
});
export type Capabilities = NonNullable<z.infer<typeof handshake>["agentCapabilities"]>;

const count = z.int().nonnegative();
export const promptEnd = z.object({
  stopReason: z.string(),
  usage: optional(z.object({ inputTokens: count, outputTokens: count, cachedReadTokens: optional(count) })),
});
export type PromptEnd = z.infer<typeof promptEnd>;
