# The gate for pull requests. lodbench adds its own summary to the page of the job.
name: gate
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ~/.cache
          key: gate-${{ github.sha }}
          restore-keys: gate-
      - run: .ci/run
      - uses: ./
        with:
          configs: configs/gates
          program: build/lodbench
          cache: never
