# Only what the Linux jobs do has been run so far. macOS and Windows are untried.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux, system: ubuntu-latest, command: .ci/run }
          - { name: Installing, system: ubuntu-latest, command: .ci/install --debug }
          - { name: macOS, system: macos-latest, command: cargo test --locked }
          - { name: Windows, system: windows-latest, command: cargo test --locked }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 26 }
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component clippy,rustfmt
      - run: ${{ matrix.command }}
