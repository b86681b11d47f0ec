import { unescape as unescapeLeniently } from "node:querystring";

/** A secret that was cut short is hidden from this length on. Anything shorter would match ordinary words. */
const SHORTEST_PREFIX = 8;

/** Hides a connection's secrets, whole or cut short, in text that we did not write. */
export function redact(text: string, address = "", headers: Record<string, string> = {}): string {
  const secrets = secretsOf(new URL(address, "ws://_"), headers);
  let safe = "";
  let hiddenUntil = 0;
  for (let index = 0; index < text.length; index++) {
    const length = Math.max(0, ...secrets.map((secret) => quotedLength(text, index, secret)));
    if (index >= hiddenUntil) safe += length > 0 ? "***" : text[index];
    hiddenUntil = Math.max(hiddenUntil, index + length);
  }
  return safe;
}

/** Each secret in every spelling that a host may have seen or made. */
function secretsOf({ search, searchParams, username, password }: URL, headers: Record<string, string>): string[] {
  const query = search.slice("?".length);
  const asSent = query.match(/(?<=(?:^|&)tkn=)[^&]+/g) ?? [];
  const tokens = searchParams.getAll("tkn").flatMap((token) => [token, encodeURIComponent(token)]);
  const userinfo = [password, username].flatMap((raw) => [raw, unescapeLeniently(raw)]);
  // `ws` sends the URL's user name and password as a Basic credential.
  const basic =
    username || password ? Buffer.from(unescapeLeniently(`${username}:${password}`)).toString("base64") : "";
  // Short words in headers are no secrets, and hiding them would garble addresses.
  const credentials = `${Object.values(headers)}`.match(/[^\s,;=]{6,}/g) ?? [];
  return [search, query, ...asSent, ...tokens, ...userinfo, basic, ...credentials];
}

/** How much of `secret` the text quotes at `index`, or 0 if too little to count. */
function quotedLength(text: string, index: number, secret: string): number {
  let length = 0;
  while (length < secret.length && text[index + length] === secret[length]) length++;
  return length >= Math.min(secret.length, SHORTEST_PREFIX) ? length : 0;
}
