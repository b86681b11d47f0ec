import { createContext, runInContext } from "node:vm";
import { WebSocket } from "ws";

/** Like React Native's socket, this has no `bufferedAmount`. */
class BareWebSocket extends WebSocket {
  get bufferedAmount() {
    return undefined;
  }
}

class BareUrl extends URL {
  static canParse = undefined;
  static parse = undefined;
}

/** V8 with the newer built-ins taken away, and with only those globals of the web that React Native has, plus `added`. */
export function bareContext(added) {
  const context = createContext({
    ...{ setTimeout, clearTimeout, setInterval, clearInterval, queueMicrotask, performance },
    ...{ AbortController, TextEncoder, URLSearchParams, atob, btoa },
    AbortSignal: {},
    URL: BareUrl,
    WebSocket: BareWebSocket,
    ...added,
  });
  runInContext(
    `for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
     delete Object.groupBy; delete Map.groupBy; delete Promise.withResolvers; delete Array.fromAsync;`,
    context,
  );
  return context;
}
