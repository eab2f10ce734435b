# Runs the tutorial on a fork, once for each way to deploy.
# Copy this to .github/workflows/, and put the endpoint to fork in a repository secret named FORK_URL.
name: walkthrough

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  walkthrough:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      matrix:
        deployer: [lanes, forge]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make build tools
      - run: script/walkthrough.sh "$FORK_URL" ${{ matrix.deployer }}
        env:
          FORK_URL: ${{ secrets.FORK_URL }}
