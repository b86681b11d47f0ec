import { AhpError, type Clock, type TransportFactory, type TransportLimits } from "@ahp/abstractions";
import { unavailable } from "../failure.js";
import { webSocket } from "../node/transport.js";
import { limitsIn } from "../settings.js";
import type { Entry } from "./entry.js";
import { type Listing, readRegistries, type Skipped } from "./read.js";
import { type Registry, type RegistryOptions, registries } from "./registries.js";

const ID_LENGTH = 12;
const MOST_SKIPPED_NAMED = 5;

/** Where to look, and the limits of the transports that reach what is found. */
export interface DiscoveryOptions extends RegistryOptions, TransportLimits {
  clock?: Clock;
}

/** A host that runs on this machine. Its token shows nowhere in it. */
export interface DiscoveredHost {
  /** New each time the host starts. */
  readonly id: string;
  /** For people, such as "VS Code Insiders". */
  readonly label: string;
  readonly pid: number;
  /** Reaches this host or, after a restart, the one that took its place. */
  readonly transport: TransportFactory;
}

/** The host that a transport has chosen. */
interface Choice {
  readonly entry: Entry;
  /** The hosts that were running at that time. None of them can be the chosen one after a restart. */
  readonly listed: ReadonlySet<string>;
}

export const idOf = (identity: string): string => identity.slice(0, ID_LENGTH);

const identitiesIn = ({ entries }: Listing) => new Set(entries.map(({ identity }) => identity));

/**
 * Lists this user's running hosts: VS Code's, and those announced with `publishHost`. Editors come first. An entry that
 * is dead, malformed or open to other users is left out, so this never rejects; with no host the list is empty.
 *
 * @example
 * const insiders = (await discoverHosts()).find(({ label }) => label === "VS Code Insiders");
 * if (insiders) connect({ transport: insiders.transport });
 */
export async function discoverHosts(options: DiscoveryOptions = {}): Promise<DiscoveredHost[]> {
  const places = registries(options);
  const listing = await readRegistries(places);
  const listed = identitiesIn(listing);
  return listing.entries.map((entry) => ({
    id: idOf(entry.identity),
    label: entry.label,
    pid: entry.pid,
    transport: registryTransport(places, options, { entry, listed }),
  }));
}

/**
 * A transport to the first of `discoverHosts()` that answers. Each attempt reads the registry again, so a connection
 * follows its host across a restart. Once connected it keeps to that installation, since another has other sessions.
 * With no host, an attempt fails with `RuntimeHostUnavailable`, which says where it looked; `connect` then tries again.
 *
 * @example
 * await using host = connect({ transport: localHost() });
 */
export function localHost(options: DiscoveryOptions = {}): TransportFactory {
  return registryTransport(registries(options), options);
}

function registryTransport(places: readonly Registry[], options: DiscoveryOptions, pinned?: Choice): TransportFactory {
  const limits = limitsIn(options);
  let chosen = pinned;
  /** Entries that were tried in vain, the latest last. One that hangs uses up an attempt, so the next begins with another. */
  let failed: string[] = [];

  const attempt: TransportFactory = async (signal, clientLimits) => {
    const listing = await readRegistries(places);
    const listed = identitiesIn(listing);
    const entries = chosen ? candidates(listing.entries, chosen, Boolean(pinned)) : listing.entries;
    failed = failed.filter((identity) => listed.has(identity));
    entries.sort((a, b) => failed.indexOf(a.identity) - failed.indexOf(b.identity));

    let firstFailure: AhpError | undefined;
    for (const entry of entries) {
      const others = failed.filter((identity) => identity !== entry.identity);
      failed = [...others, entry.identity];
      try {
        const open = webSocket(entry.url, { ...limits, clock: options.clock, token: entry.token });
        const transport = await open(signal, clientLimits);
        failed = others;
        chosen = { entry, listed };
        return transport;
      } catch (error) {
        if (signal.aborted || !AhpError.is(error)) throw error;
        firstFailure ??= explain(error, entry);
      }
    }
    throw firstFailure ?? noHost(places, listing.skipped, chosen?.entry);
  };
  return Object.assign(attempt, { limits });
}

/**
 * The hosts to try, in order: the chosen one, then those of its kind that have since started in its installation. Once
 * it is gone, a transport that isn't pinned to one host takes any host of that installation.
 */
function candidates(entries: readonly Entry[], { entry: chosen, listed }: Choice, isPinned: boolean): Entry[] {
  const related = entries.filter(({ origin }) => origin === chosen.origin);
  const same = related.filter(({ identity }) => identity === chosen.identity);
  const newer = related.filter(({ identity }) => !listed.has(identity));
  const older = related.filter(({ identity }) => listed.has(identity));
  const successors = newer.filter(({ isEditor }) => isEditor === chosen.isEditor);
  return same.length || isPinned ? [...same, ...successors] : [...newer, ...older];
}

/** A refusal would end the retries. Here it only means that the entry is out of date, and the next may be right. */
const explain = (error: AhpError, { label, pid }: Entry): AhpError =>
  error.code === "PolicyRejected"
    ? unavailable(`${label} (process ${pid}) refused the token in its own entry.`, "Restart it.", { cause: error })
    : error;

function noHost(places: readonly Registry[], skipped: readonly Skipped[], lost?: Entry): AhpError {
  const named = skipped
    .slice(0, MOST_SKIPPED_NAMED)
    .map(({ path, reason }) => `Skipped ${JSON.stringify(path)}: ${reason}.`);
  const more = skipped.length - named.length;
  const detail = [
    lost ? `${lost.label} is no longer running.` : "No running agent host was found.",
    `Looked in ${places.map(({ folder }) => folder).join(", ")}.`,
    ...named,
    ...(more ? [`Skipped ${more} more.`] : []),
  ];
  const remedy = lost ? "Start it again." : "Open VS Code, or run `code agent host` or `ahp host`.";
  return unavailable(detail.join(" "), remedy);
}
