import type { WireSchemas } from "@ahp/serializer-ajv/compile";

interface Note {
  channel: string;
  text: string;
}

/** The types: these make `request` and `onRequest` accept the two methods. */
declare module "@ahp/abstractions" {
  interface CommandMap {
    "x-notes/add": { params: Note; result: { count: number } };
  }
  interface HostCommandMap {
    "x-notes/review": { params: Note; result: { stars: number } };
  }
}

const object = (properties: Record<string, object>) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
});

const note = object({ channel: { type: "string" }, text: { type: "string", minLength: 1 } });

/** The schemas: build.ts compiles these into generated/. */
export const schemas: WireSchemas = {
  name: "notes",
  commands: {
    "x-notes/add": { params: note, result: object({ count: { type: "integer" } }) },
  },
  hostCommands: {
    "x-notes/review": { params: note, result: object({ stars: { type: "integer", minimum: 1, maximum: 5 } }) },
  },
};
