import { AjvSerializer } from "@ahp/serializer-ajv";
import type { Contender } from "../jobs.js";
import { connected, timeStream } from "./sdk.js";

export const validatedStream: Contender = async (url, job) =>
  timeStream(await connected(url, { serializer: new AjvSerializer() }), job);
