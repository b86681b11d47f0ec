/** What a host serves and a contender does. It crosses processes as JSON. */
export interface Job {
  readonly work: "deltas" | "terminal" | "changeset" | "turns" | "usage" | "requests" | "sessions";
  /** How many frames, files, turns, requests, or sessions a host. */
  readonly size: number;
  readonly channels?: number;
  /** Frames in a row that go to one channel. */
  readonly burst?: number;
  readonly parts?: number;
  /** Deltas go to each part in turn, rather than to the last. */
  readonly alternate?: boolean;
  /** Finished turns in the chat's snapshot. */
  readonly history?: number;
  /** Characters of text in a frame. */
  readonly chars?: number;
  readonly inFlight?: number;
  readonly hosts?: number;
  /** A pause after each frame, so that each reaches the client alone. */
  readonly pauseMicros?: number;
  /** Frames are made as they are sent, where there are too many to keep. */
  readonly unprepared?: boolean;
}

export interface Run {
  /** Milliseconds of CPU time, or bytes of heap. */
  readonly cost: number;
  /** The final state as text, which must be the same as the host's. */
  readonly outcome: string;
  readonly note?: string;
}

export type Contender = (url: string, job: Job) => Promise<Run>;

/** The request on which a host sends its script. */
export const START = "bench/start";
