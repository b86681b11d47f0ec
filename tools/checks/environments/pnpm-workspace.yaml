# This file makes the folder a workspace of its own, so that the repository's install leaves it out.
onlyBuiltDependencies:
  - bun
  - deno
  - esbuild
  - workerd

ignoredBuiltDependencies:
  - yarn
