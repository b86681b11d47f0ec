import {
  type Annotation,
  type AnnotationsState,
  type ClientActionMap,
  fail,
  ok,
  type Problem,
  problem,
  type Result,
  type Store,
  type StringOrMarkdown,
  type TextRange,
} from "@ahp/abstractions";
import type { Channel } from "../channels/types.js";
import { agentVisibleMeta, annotationsUrisOf } from "../dialect.js";
import type { SessionHandle } from "../sessions/types.js";
import { contextOf, type HostContext } from "../support/context.js";
import type { WaitOptions } from "../support/options.js";
import { invalidOption } from "../support/problems.js";
import { randomId } from "../support/random-id.js";
import type { Synced } from "../support/types.js";

export interface NewAnnotation {
  /** The file's URI. */
  resource: string;
  /** Lines and characters count from 0. Default: the whole file. */
  range?: TextRange;
  text: StringOrMarkdown;
  /** The chat and the turn whose version of the file this is about. */
  chat?: string;
  turnId?: string;
}

/** Threads of comments on files, by any client or the agent. An unknown id gives `NotFound`. Disposing releases it. */
export interface AnnotationsHandle extends Store<Synced<AnnotationsState>>, Disposable {
  readonly uri: string;
  readonly context: HostContext;
  /** For actions and events that have no method here. */
  readonly channel: Channel<"annotations">;
  /** Starts a thread that the agent can see. */
  add(annotation: NewAnnotation, options?: WaitOptions): Promise<Result<Annotation>>;
  reply(id: string, text: StringOrMarkdown, options?: WaitOptions): Promise<Result<void>>;
  /** With `resolved: false`, opens the thread again. */
  resolve(id: string, options?: WaitOptions & { resolved?: boolean }): Promise<Result<void>>;
  remove(id: string, options?: WaitOptions): Promise<Result<void>>;
  /** Releasing twice is harmless. */
  release(): void;
}

function faultInText(text: StringOrMarkdown): Problem | undefined {
  const plain = typeof text === "string" ? text : text?.markdown;
  return typeof plain === "string" && plain.trim() ? undefined : invalidOption("text", "some text");
}

function isRange({ start, end }: TextRange): boolean {
  const numbers = [start?.line, start?.character, end?.line, end?.character];
  return (
    numbers.every((number) => Number.isInteger(number) && number >= 0) &&
    (end.line - start.line || end.character - start.character) >= 0
  );
}

/** Hosts store whatever they are sent, and every other client would then have to cope with it. */
function faultIn({ resource, range, text }: NewAnnotation): Problem | undefined {
  // A scheme of one letter is the drive of a Windows path.
  if (!/^[a-z][a-z\d+.-]+:/i.test(resource)) return invalidOption("resource", "a URI, such as file:///project/a.txt");
  if (range && !isRange(range)) return invalidOption("range", "whole numbers from 0, with its start before its end");
  return faultInText(text);
}

async function annotationsChannel(session: SessionHandle, wait?: WaitOptions): Promise<Result<Channel<"annotations">>> {
  const loaded = await session.channel.ready(wait);
  if (!loaded.ok) return loaded;
  const named = loaded.value.annotations?.resource;
  for (const uri of typeof named === "string" ? [named] : annotationsUrisOf(session.host, session.uri)) {
    const channel = session.host.channel("annotations", uri);
    const opened = await channel.ready(wait);
    if (opened.ok) return ok(channel);
    channel.release();
    if (opened.problem.code !== "NotFound") return opened;
  }
  return fail(problem("OrchestrationUnavailable", "The host keeps no annotations for this session."));
}

/**
 * Opens a session's annotations. Gives `OrchestrationUnavailable` on a host that has none.
 *
 * @example
 * using notes = unwrap(await openAnnotations(session));
 * await notes.add({ resource: "file:///project/a.txt", text: "Why capitals?" });
 */
export async function openAnnotations(
  session: SessionHandle,
  options?: WaitOptions,
): Promise<Result<AnnotationsHandle>> {
  const opened = await annotationsChannel(session, options);
  if (!opened.ok) return opened;
  const channel = opened.value;

  /** A host accepts an action on a thread that does not exist, which would lose a reply without a word. */
  async function change(id: string, action: ClientActionMap["annotations"], wait?: WaitOptions): Promise<Result<void>> {
    let exists = true;
    const sent = await channel.dispatch(({ annotations }) => {
      exists = annotations.some((annotation) => annotation?.id === id);
      return exists ? action : undefined;
    }, wait);
    const isWithdrawn = !sent.ok && !exists && sent.problem.code === "Conflict";
    return isWithdrawn ? fail(problem("NotFound", `The session has no annotation ${id}.`, { sent: false })) : sent;
  }

  const release = (): void => channel.release();
  return ok({
    uri: channel.uri,
    channel,
    context: contextOf(session.host),
    getSnapshot: channel.getSnapshot,
    subscribe: channel.subscribe,
    async add(note, wait) {
      const fault = faultIn(note);
      if (fault) return fail(fault);
      const { resource, range, text, chat, turnId } = note;
      const _meta = agentVisibleMeta(session.host, session.uri);
      const annotation: Annotation = {
        id: randomId(),
        origin: { session: session.uri, ...(chat && { chat }), ...(turnId && { turnId }) },
        resource,
        ...(range && { range }),
        resolved: false,
        entries: [{ id: randomId(), text }],
        ...(_meta && { _meta }),
      };
      const sent = await channel.dispatch({ type: "annotations/set", annotation }, wait);
      return sent.ok ? ok(annotation) : sent;
    },
    async reply(annotationId, text, wait) {
      const fault = faultInText(text);
      if (fault) return fail(fault);
      return change(
        annotationId,
        { type: "annotations/entrySet", annotationId, entry: { id: randomId(), text } },
        wait,
      );
    },
    resolve: (annotationId, { resolved = true, ...wait } = {}) =>
      change(annotationId, { type: "annotations/updated", annotationId, resolved }, wait),
    remove: (annotationId, wait) => change(annotationId, { type: "annotations/removed", annotationId }, wait),
    release,
    [Symbol.dispose]: release,
  });
}
