name: CI

on:
  pull_request:
  # The release workflow runs this one for each push to main.
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # .ci/run installs Debian's packages, as root.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
        with:
          # One check reads the examples of an earlier release.
          fetch-depth: 0
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
