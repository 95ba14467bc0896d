# configs/nightly in four shards, merged into a site with its history; and the checks that are too slow for a pull request.
name: nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
concurrency: nightly

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - uses: actions/checkout@v4
      - run: ci/build
      # The run's number is the same for all shards, which a date need not be.
      - run: build/lodbench run configs/nightly --shard ${{ matrix.shard }}/4 --seed-from "$GITHUB_RUN_ID" --out shard
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true

  merge:
    needs: shard
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    # To push the history to its branch.
    permissions:
      contents: write
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - id: history
        run: ci/history fetch site/history.jsonl
      - run: ci/nightly site shards
      - run: ci/history push site/history.jsonl
        if: always() && steps.history.outcome == 'success'
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: site
          path: site

  harden:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # The thread sanitizer turns address randomisation off, and the leak checker traces its own process.
      options: --security-opt seccomp=unconfined --cap-add SYS_PTRACE
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        check: [sanitize address, sanitize thread, sanitize fuzz 300, package, lint --each-file]
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: ci/${{ matrix.check }}
