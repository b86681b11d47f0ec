// A pnpm hook that shapes the manifest of each tarball that `install-into` packs.

/**
 * A package manager asks a registry for a dependency of a tarball, even where the project lists that package as a
 * tarball too. It never asks for an optional peer. So the packages become each other's optional peers, and the project
 * lists them all.
 * @param {import("./workspace.js").Manifest} manifest
 */
function beforePacking({ dependencies = {}, devDependencies: _unused, ...manifest }) {
  // pnpm gives these in no fixed order, which would change the tarball's digest.
  const siblings = Object.keys(dependencies)
    .filter((name) => name.startsWith("@ahp/"))
    .sort();
  const forEachSibling = (/** @type {unknown} */ value) => Object.fromEntries(siblings.map((name) => [name, value]));
  return {
    ...manifest,
    private: true,
    dependencies: Object.fromEntries(Object.entries(dependencies).filter(([name]) => !siblings.includes(name))),
    // Any version, because an update replaces the packages one by one, and a range would conflict along the way.
    peerDependencies: { ...manifest.peerDependencies, ...forEachSibling("*") },
    peerDependenciesMeta: { ...manifest.peerDependenciesMeta, ...forEachSibling({ optional: true }) },
  };
}

module.exports = { hooks: { beforePacking } };
