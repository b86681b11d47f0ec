/** Where an agent finds the mock model, in its private network. */
export const MODEL_PORT = 8100;
const MODEL_URL = `http://127.0.0.1:${MODEL_PORT}`;
const KEY = "a-key-that-only-the-mock-takes";

export type ModelCall = [tool: string, input: object];

export interface RealAgent {
  readonly npmPackage: string;
  readonly version: string;
  /** Its program, within `node_modules`. */
  readonly program: string;
  /** With `files`, these point it at the mock, make it ask before it acts, and turn off what needs a network. */
  readonly env: Readonly<Record<string, string>>;
  /** By path within its home. */
  readonly files?: Readonly<Record<string, string>>;
  /** What replaces parts of `env` or `files` to leave it pointed at the mock, but with no credentials. */
  readonly signedOut?: Partial<Pick<RealAgent, "env" | "files">>;
  /** A model other than its default: the id that it lists, and what its API is then asked for. */
  readonly otherModel?: { readonly id: string; readonly requested: string };
  /** Settings under which it writes a file without asking. */
  readonly trusting?: Readonly<Record<string, string>>;
  /** If it refuses those in a new folder: the file in its home, and its text, by which a user trusts the folder. */
  trustFile?(folder: string): [path: string, text: string];
  // The calls with which a model has it run a command, create a file, show a plan and ask the user to choose.
  shell(command: string): ModelCall;
  write(path: string, text: string): ModelCall;
  plan?(step: string): ModelCall;
  ask?(question: string, choices: readonly string[]): ModelCall;
}

const description = "Run the test's command";

const codexConfig = ({ needsAccount }: { needsAccount: boolean }) => `
model_provider = "scripted"
model = "mock-model"
check_for_update_on_startup = false

[model_providers.scripted]
name = "Scripted"
wire_api = "responses"
base_url = "${MODEL_URL}/v1"
requires_openai_auth = ${needsAccount}

[tools.update_plan]
enabled = true

[features]
plugins = false

[analytics]
enabled = false
`;

/** By provider. */
export const REAL_AGENTS = {
  gemini: {
    npmPackage: "@google/gemini-cli",
    version: "0.72.0",
    program: ".bin/gemini",
    env: {
      GOOGLE_GEMINI_BASE_URL: MODEL_URL,
      GEMINI_API_KEY: KEY,
      GEMINI_MODEL: "gemini-2.5-pro",
    },
    files: {
      ".gemini/settings.json": JSON.stringify({
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    },
    signedOut: { env: { GEMINI_API_KEY: "" } },
    otherModel: { id: "gemini-3-flash-preview", requested: "flash" },
    trusting: { mode: "autoEdit" },
    trustFile: (folder) => [".gemini/trustedFolders.json", JSON.stringify({ [folder]: "TRUST_FOLDER" })],
    shell: (command) => ["run_shell_command", { command, description }],
    write: (file_path, content) => ["write_file", { file_path, content }],
  },
  copilot: {
    npmPackage: "@github/copilot",
    version: "1.0.102",
    program: ".bin/copilot",
    env: {
      COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
      COPILOT_MODEL: "mock-model",
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
    },
    trusting: { allow_all: "on" },
    shell: (command) => ["bash", { command, description }],
    write: (path, file_text) => ["create", { path, file_text }],
  },
  codex: {
    npmPackage: "@agentclientprotocol/codex-acp",
    version: "2.13.0",
    program: ".bin/codex-acp",
    env: { NO_BROWSER: "1", INITIAL_AGENT_MODE: "read-only" },
    files: { ".codex/config.toml": codexConfig({ needsAccount: false }) },
    signedOut: { files: { ".codex/config.toml": codexConfig({ needsAccount: true }) } },
    otherModel: { id: "gpt-5.5", requested: '"model":"gpt-5.5"' },
    trusting: { mode: "agent-full-access" },
    shell: (cmd) => ["exec_command", { cmd, justification: description, sandbox_permissions: "require_escalated" }],
    // Codex takes this command for its own editing tool, and runs no shell.
    write: (path, text) => [
      "exec_command",
      { cmd: `apply_patch <<'END'\n*** Begin Patch\n*** Add File: ${path}\n+${text}*** End Patch\nEND` },
    ],
    plan: (step) => ["update_plan", { plan: [{ step, status: "in_progress" }] }],
  },
  claude: {
    npmPackage: "@agentclientprotocol/claude-agent-acp",
    version: "0.101.0",
    program: ".bin/claude-agent-acp",
    env: {
      ANTHROPIC_BASE_URL: MODEL_URL,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_ENABLE_TODO_TOOLS: "1",
    },
    files: { ".claude/settings.json": JSON.stringify({ permissions: { defaultMode: "default" } }) },
    signedOut: { env: { ANTHROPIC_API_KEY: "" } },
    otherModel: { id: "haiku", requested: '"model":"claude-haiku' },
    trusting: { mode: "acceptEdits" },
    plan: (subject) => ["TaskCreate", { subject, description }],
    ask: (question, choices) => [
      "AskUserQuestion",
      {
        questions: [
          {
            question,
            header: "Choice",
            multiSelect: false,
            options: choices.map((label) => ({ label, description: label })),
          },
        ],
      },
    ],
    shell: (command) => ["Bash", { command, description }],
    write: (file_path, content) => ["Write", { file_path, content }],
  },
  opencode: {
    npmPackage: `opencode-linux-${process.arch}`,
    version: "1.19.6",
    program: `opencode-linux-${process.arch}/bin/opencode`,
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            models: {
              "mock-model": { modalities: { input: ["text", "image"], output: ["text"] } },
              "second-model": {},
            },
            options: { apiKey: KEY, baseURL: `${MODEL_URL}/v1` },
          },
        },
        enabled_providers: ["scripted"],
        model: "scripted/mock-model",
        permission: { edit: "ask", bash: "ask" },
        share: "disabled",
      }),
    },
    otherModel: { id: "scripted/second-model", requested: '"model":"second-model"' },
    shell: (command) => ["bash", { command, description }],
    write: (filePath, content) => ["write", { filePath, content }],
  },
} satisfies Record<string, RealAgent>;

export type Provider = keyof typeof REAL_AGENTS;
