import type { Validator, ValidatorError } from "./wire.js";

export interface Fault {
  /** A JSON pointer from the root of the message. */
  readonly pointer: string;
  /** Never quotes the value, which may be a secret. */
  readonly message: string;
}

export const REQUIRED = "is required";
export const UNKNOWN_FIELD = "is not a known field";

/** A replay may hold any number of bad actions, and the first few say enough. */
const MAX_FAULTS = 20;

export const pointerTo = (parent: string, field: string): string =>
  `${parent}/${field.replaceAll("~", "~0").replaceAll("/", "~1")}`;

/** Gathers what is wrong with one message. */
export class Faults {
  /** The generated validators read this from `this`. */
  readonly rejectUnknown: boolean;
  found: Fault[] | undefined;
  #generatedError: ValidatorError | undefined;

  constructor(rejectUnknown: boolean) {
    this.rejectUnknown = rejectUnknown;
  }

  add(pointer: string, message: string): void {
    this.found ??= [];
    if (this.found.length < MAX_FAULTS) this.found.push({ pointer, message });
  }

  /** The generated validators call this with their first error, where a wire's set `errors` as Ajv's do. */
  fail(instancePath: string, keyword: string, params: ValidatorError["params"]): false {
    this.#generatedError = { instancePath, keyword, params };
    return false;
  }

  /** Whether `value`, which sits at `pointer`, is valid. If not, its first fault is added. */
  check(validate: Validator, value: unknown, pointer: string): boolean {
    this.#generatedError = undefined;
    if (validate.call(this, value)) return true;
    // Where branches of an `anyOf` failed too, the last error is the one that sums them up.
    const error = this.#generatedError ?? validate.errors?.findLast(({ keyword }) => keyword !== "if");
    if (!error || value === undefined) {
      this.add(pointer, value === undefined ? REQUIRED : "is invalid");
      return false;
    }
    const { missingProperty, additionalProperty, unevaluatedProperty } = error.params;
    const field = missingProperty ?? additionalProperty ?? unevaluatedProperty;
    const parent = pointer + error.instancePath;
    if (typeof field !== "string") this.add(parent, describe(error));
    else this.add(pointerTo(parent, field), field === missingProperty ? REQUIRED : UNKNOWN_FIELD);
    return false;
  }
}

function describe({ keyword, params, message }: ValidatorError): string {
  switch (keyword) {
    case "type":
    case "stringOrDraft":
      return `must be ${[params.type].flat().map(withArticle).join(" or ")}`;
    case "const":
      return `must be ${JSON.stringify(params.allowedValue)}`;
    case "enum":
      return `must be one of ${[params.allowedValues]
        .flat()
        .map((value) => JSON.stringify(value))
        .join(", ")}`;
    case "minimum":
    case "maximum":
      return `must be ${params.comparison} ${params.limit}`;
    case "knownValues":
      return "is not a known value";
    case "nonEmpty":
      return "must not be empty";
    default:
      return message ?? `breaks the schema's "${keyword}" rule`;
  }
}

function withArticle(type: unknown): string {
  if (type === "null") return type;
  return `${/^[aeiou]/.test(String(type)) ? "an" : "a"} ${type}`;
}
