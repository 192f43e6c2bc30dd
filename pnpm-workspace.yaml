packages:
  - packages/*
  - apps/*
  - bench
  - examples

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

ignoredBuiltDependencies:
  - msgpackr-extract
