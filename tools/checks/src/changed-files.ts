import { readFiles, repository } from "./repository.js";

/** The files that `action` adds, alters or removes, whether or not they were committed. */
export function filesChangedBy(action: () => void, root = repository): string[] {
  const snapshot = () => new Map(readFiles(/./, root).map(({ path, text }) => [path, text]));
  const before = snapshot();
  action();
  const after = snapshot();
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .sort();
}
