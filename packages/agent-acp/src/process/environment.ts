type Environment = Readonly<Record<string, string | undefined>>;

/** With one of these, an agent could connect to its own host and approve its own tools. A URL may hold the token. */
const HOST_VARIABLES = /^AHP_(TOKEN|AUTH_TOKEN|URL)$/i;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
/** Shorter values, such as `true`, turn up in ordinary text. */
const SHORTEST_SECRET = 8;

/** No agent runs without these, and a short token that is a part of one is there by chance. */
const ESSENTIAL = /^(PATH|HOME)$/i;

/** A short token is looked for only as a word of its own, since it could be a part of any other. */
function holds(name: string, value: string, token: string): boolean {
  if (token.length >= SHORTEST_SECRET) return value.includes(token);
  const literal = token.replace(/\W/g, "\\$&");
  return !ESSENTIAL.test(name) && new RegExp(`(?<![A-Za-z\\d])${literal}(?![A-Za-z\\d])`).test(value);
}

export function agentEnvironment(added: Environment, hostToken: string): Environment {
  const forms = [hostToken, process.env.AHP_TOKEN, added.AHP_TOKEN].flatMap((token) =>
    token ? [token, encodeURIComponent(token)] : [],
  );
  return Object.fromEntries(
    Object.entries({ ...process.env, ...added }).filter(
      ([name, value]) =>
        value !== undefined && !HOST_VARIABLES.test(name) && !forms.some((form) => holds(name, value, form)),
    ),
  );
}

/** Returns a function that hides this environment's keys in what an agent printed, which every client may be shown. */
export function secretHider(environment: Environment): (text: string) => string {
  const secrets = Object.entries(environment).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? [value] : [],
  );
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}
