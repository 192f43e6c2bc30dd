name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  # While there are changesets this keeps a pull request of new versions open. Merging that publishes them.
  release:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run build
      - uses: changesets/action@v1
        with:
          version: npm run version-packages
          publish: npm run changeset -- publish
          commit: Version the packages
          title: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
