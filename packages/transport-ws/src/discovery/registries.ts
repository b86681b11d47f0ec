import { homedir } from "node:os";
import { posix, win32 } from "node:path";

/** Where to look. With neither, all the usual places are read; with either, only what is named. */
export interface RegistryOptions {
  /** VS Code's user data folder, as given to its `--user-data-dir`. */
  userDataDir?: string | readonly string[];
  /** The folder that was given to `publishHost`. */
  dataDir?: string;
}

/** A folder in which running hosts list themselves, each with a file in its `entries` folder. */
export interface Registry {
  readonly folder: string;
  /** Names the hosts in it. Absent for this package's own registry, where each entry has a label. */
  readonly product?: string;
}

/** What the usual places depend on. */
export interface System {
  readonly platform: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly home: string;
}

/** Each build's folder, and its name for people. */
const PRODUCTS = { Code: "VS Code", "Code - Insiders": "VS Code Insiders", "Code - OSS": "Code - OSS" };

const thisSystem = (): System => ({ platform: process.platform, env: process.env, home: homedir() });

const pathsOf = ({ platform }: System) => (platform === "win32" ? win32 : posix);

/** The registries to read, VS Code's first. */
export function registries({ userDataDir, dataDir }: RegistryOptions, system = thisSystem()): Registry[] {
  const { resolve } = pathsOf(system);
  const isNamed = userDataDir !== undefined || dataDir !== undefined;
  const named = [userDataDir ?? []].flat().map((folder) => ({ folder, product: `VS Code in ${resolve(folder)}` }));
  const vscode = (isNamed ? named : userDataFolders(system)).map(({ folder, product }) => ({
    folder: resolve(folder, "agent-host", "local-endpoint"),
    product,
  }));
  return isNamed && dataDir === undefined ? vscode : [...vscode, ownRegistry(dataDir, system)];
}

export const ownRegistry = (dataDir?: string, system = thisSystem()): Registry => ({
  folder: pathsOf(system).resolve(dataDir ?? dataFolderOn(system), "hosts"),
});

/**
 * The user's data folder for AHP, which holds the registry that `publishHost` writes: `$AHP_DATA_DIR`, or else `ahp` in
 * the system's place for application data. It may not exist yet.
 */
export const dataFolder = (): string => dataFolderOn(thisSystem());

function dataFolderOn(system: System): string {
  const { platform, env, home } = system;
  const { resolve } = pathsOf(system);
  if (env.AHP_DATA_DIR) return resolve(env.AHP_DATA_DIR);
  if (platform === "win32") return resolve(env.LOCALAPPDATA || resolve(home, "AppData", "Local"), "ahp");
  if (platform === "darwin") return resolve(home, "Library", "Application Support", "ahp");
  return resolve(env.XDG_DATA_HOME || resolve(home, ".local", "share"), "ahp");
}

function userDataFolders(system: System): Required<Registry>[] {
  const { VSCODE_PORTABLE, VSCODE_APPDATA } = system.env;
  const { join } = pathsOf(system);
  if (VSCODE_PORTABLE) return [{ folder: join(VSCODE_PORTABLE, "user-data"), product: "Portable VS Code" }];
  const parent = VSCODE_APPDATA || settingsFolder(system);
  return Object.entries(PRODUCTS).map(([name, product]) => ({ folder: join(parent, name), product }));
}

function settingsFolder({ platform, env, home }: System): string {
  if (platform === "win32") return env.APPDATA || win32.join(env.USERPROFILE || home, "AppData", "Roaming");
  if (platform === "darwin") return posix.join(home, "Library", "Application Support");
  return env.XDG_CONFIG_HOME || posix.join(home, ".config");
}
