import { unescape as unescapeLeniently } from "node:querystring";

/** Hides a connection's secrets in text that we did not write. */
export function redact(text: string, address = "", headers: Record<string, string> = {}): string {
  const { search, searchParams, username, password } = new URL(address, "ws://_");
  const tokens = searchParams.getAll("tkn").flatMap((token) => [token, encodeURIComponent(token)]);
  const userinfo = [password, username].flatMap((raw) => [raw, unescapeLeniently(raw)]);
  // Short words in headers are no secrets, and hiding them would garble addresses.
  const credentials = `${Object.values(headers)}`.match(/[^\s,;=]{6,}/g) ?? [];
  return [search, ...tokens, ...userinfo, ...credentials]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
}
