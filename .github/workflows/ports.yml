# Other platforms and toolchains, once a week. Each must write the samples that Debian's g++ build writes.
name: ports
on:
  schedule:
    - cron: "43 3 * * 0"
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  debian:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Slurm's test makes namespaces of its own.
      options: ${{ matrix.port == 'slurm' && '--privileged' || '--init' }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        port: [arm64, csharp, libcxx, newest, oldest, slurm, static, wasm, windows]
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: ci/ports ${{ matrix.port }}
      - if: matrix.port == 'static'
        run: tests/ports/steps/samples expected build/lodbench
      - if: matrix.port == 'static'
        uses: actions/upload-artifact@v4
        with:
          name: expected
          path: expected
      - if: matrix.port == 'windows'
        uses: actions/upload-artifact@v4
        with:
          name: mingw
          path: build-windows-x86_64/*.exe

  native:
    needs: debian
    if: ${{ !cancelled() }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: ubuntu-24.04, toolchain: ubuntu}
          - {system: ubuntu-24.04-arm, toolchain: ubuntu}
          - {system: windows-latest, toolchain: mingw, ending: .exe}
          - {system: windows-latest, toolchain: msvc, ending: .exe}
          - {system: macos-latest, toolchain: apple}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: expected
          path: expected

      - if: matrix.toolchain == 'ubuntu'
        run: ci/build && cmake --build build --target lodbench-port-checks
      - if: matrix.toolchain == 'mingw'
        uses: actions/download-artifact@v4
        with:
          name: mingw
          path: build
      - if: matrix.toolchain == 'msvc' || matrix.toolchain == 'apple'
        run: ci/build-with-vcpkg lodbench lodbench-port-checks

      - run: build/lodbench-port-checks${{ matrix.ending }}
      - run: tests/ports/steps/gate_simulator . build/lodbench-port-simulator${{ matrix.ending }} build/lodbench
      - run: tests/ports/steps/samples found build/lodbench && diff -r expected found
