import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { LOCAL_PRINCIPAL } from "../options.js";
import { invalidOption } from "../support/problems.js";
import type { ListenOptions } from "./listen-options.js";

/** Gives a request's principal, or the HTTP status with which to refuse it. It never rejects. */
type Gate = (request: IncomingMessage) => Promise<string | number>;

const digest = (text: string) => createHash("sha256").update(text).digest();

function tokenCheck(token: string): (request: IncomingMessage) => string | undefined {
  const expected = digest(token);
  return ({ url = "", headers }) => {
    const inQuery = new URLSearchParams(url.replace(/^[^?]*/, "")).get("tkn");
    const inHeader = /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];
    const isRight = [inQuery, inHeader].some((given) => given && timingSafeEqual(digest(given), expected));
    return isRight ? LOCAL_PRINCIPAL : undefined;
  };
}

export function createGate({ token, authenticate, anonymous, allowedOrigins = [] }: ListenOptions): Gate {
  if ([token !== undefined, authenticate !== undefined, anonymous === true].filter(Boolean).length !== 1) {
    throw invalidOption("token", "give exactly one of token, authenticate, or anonymous: true to let anyone in");
  }
  if (token !== undefined && (typeof token !== "string" || !token)) throw invalidOption("token", "must not be empty");
  if (authenticate !== undefined && typeof authenticate !== "function") {
    throw invalidOption("authenticate", "must be a function");
  }
  // Given a string, `includes` would match any part of it.
  if (!Array.isArray(allowedOrigins)) throw invalidOption("allowedOrigins", "must be an array");
  const identify = token === undefined ? (authenticate ?? (() => "anonymous")) : tokenCheck(token);
  return async (request) => {
    // Any web page may open a socket to loopback, and only this header tells it from a program.
    const origin = request.headers.origin ?? request.headers["sec-websocket-origin"];
    if (origin !== undefined && !allowedOrigins.includes(origin)) return 403;
    try {
      const principal = await identify(request);
      return typeof principal === "string" && principal ? principal : 401;
    } catch {
      return 503;
    }
  };
}
