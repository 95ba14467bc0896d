# For a tag such as v1.2.0: tries the three static programs, and attaches all that ci/package makes to a release.
name: release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ci/ports static arm64 windows
      - name: The tag names the program's version
        run: test "$(build/lodbench --version)" = "lodbench ${GITHUB_REF_NAME#v}"
      - run: ci/package
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
