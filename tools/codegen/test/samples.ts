import schema from "../../../schema/ahp.schema.json" with { type: "json" };
import catalog from "../../../schema/catalog.json" with { type: "json" };

export { catalog, schema };

export const ref = (name) => (name === null ? { type: "null" } : { $ref: `#/$defs/${name}` });
const resolve = (node) => (node.$ref ? resolve(schema.$defs[node.$ref.split("/").pop()]) : node);

/** Deeper than this, only required fields are filled in, which ends the recursive types. */
const OPTIONAL_DEPTH = 6;

/**
 * Makes a valid value for a schema, the same for the same seed, and lists each place in it that has a type.
 * A snapshot's `resource` is the kind of its channel. No envelope is a rejection.
 */
export function sample(root, seed = 1) {
  let state = seed;
  const pick = (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[(state >>> 8) % choices.length];
  };
  const places = [];

  function make(reference, path, required) {
    const node = resolve(reference);
    const types = [node.type ?? node.anyOf?.flatMap((member) => resolve(member).type) ?? []].flat();
    if (types.length > 0) places.push({ path, required, types });
    return fill(node, path);
  }

  function fill(node, path) {
    if (node["x-tag"]) return fill(resolve(pick(node.allOf).then), path);
    if (node.anyOf) return fill(resolve(pick(node.anyOf)), path);
    if ("const" in node) return node.const;
    if (node.enum || node["x-known"]) return pick(node.enum ?? node["x-known"]);
    if (node.items) return [make(node.items, [...path, 0], false)];
    if (node === schema.$defs.Snapshot) return snapshot(path);
    if (node.properties) return object(node, path);
    if (node.additionalProperties) return { "a/key": make(node.additionalProperties, [...path, "a/key"], false) };
    if (node.minimum > 33) return node.minimum;
    const leaves = { string: "text", number: 3, integer: 33, boolean: true, null: null, anything: "anything" };
    return leaves[pick([node.type ?? "anything"].flat())];
  }

  function object({ properties, required = [] }, path) {
    const formerNames = Object.values(properties).map((field) => field["x-formerly"]);
    const value = {};
    for (const [name, field] of Object.entries(properties)) {
      const isRequired = required.includes(name) || "x-formerly" in field;
      const isWanted = path.length < OPTIONAL_DEPTH && name !== "rejectionReason" && !formerNames.includes(name);
      if (isRequired || isWanted) value[name] = make(field, [...path, name], isRequired);
    }
    return value;
  }

  function snapshot(path) {
    const [kind, { state }] = pick(Object.entries(catalog.channels).filter(([, channel]) => channel.state));
    const properties = { resource: { type: "string", const: kind }, state: ref(state), fromSeq: { type: "number" } };
    return object({ properties, required: Object.keys(properties) }, path);
  }

  return { value: make(root, [], true), places };
}
