packages:
  - packages/*
  - tools/*
  - examples
  - examples/web-chat

# Any script installs first if it has to, so that a fresh clone needs one command.
verifyDepsBeforeRun: install

onlyBuiltDependencies:
  - esbuild

# Lets a script set a variable in the same way on every platform.
shellEmulator: true
