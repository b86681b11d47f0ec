type Environment = Readonly<Record<string, string | undefined>>;

/** With one of these, an agent could connect to its own host and approve its own tools. A URL may hold the token. */
const HOST_VARIABLES = /^AHP_(TOKEN|AUTH_TOKEN|URL)$/i;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;
/** Shorter values, such as `true`, turn up in ordinary text. */
const SHORTEST_SECRET = 8;

export function agentEnvironment(added: Environment): Environment {
  const all = Object.entries({ ...process.env, ...added });
  const token = process.env.AHP_TOKEN ?? "";
  const holdsToken = (value: string) => token.length >= SHORTEST_SECRET && value.includes(token);
  return Object.fromEntries(
    all.filter(([name, value]) => value !== undefined && !HOST_VARIABLES.test(name) && !holdsToken(value)),
  );
}

/** Returns a function that hides this environment's keys in what an agent printed, which every client may be shown. */
export function secretHider(environment: Environment): (text: string) => string {
  const secrets = Object.entries(environment).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && value.length >= SHORTEST_SECRET ? [value] : [],
  );
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}
