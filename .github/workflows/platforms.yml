# Builds and tests on each platform's own machine, and keeps the release files. It publishes nothing.
name: platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux sets the glibc that its binary needs.
        runner: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Build the whiteboard
        run: |
          npx --yes pnpm@10.34.9 install --frozen-lockfile
          (cd chrome/whiteboard && npx --yes pnpm@10.34.9 install --frozen-lockfile --ignore-scripts)
          go run ./chrome/whiteboard/build
      - run: go vet -tags whiteboard ./...
      - run: go test -timeout 20m ./...
        env:
          RAPID_SEED: 1
          LAVISH_TEST_INSTALL: 1
      - run: go run ./packaging -registry "$REGISTRY" -releases "$RELEASES"
        env:
          REGISTRY: ${{ vars.LAVISH_REGISTRY }}
          RELEASES: ${{ vars.LAVISH_RELEASES }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist/lavish*

  gather:
    needs: build
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
      - name: Put them in one folder, with their checksums
        run: |
          mkdir release
          for folder in dist-*; do cp "$folder"/* release/; done
          cd release && sha256sum lavish* >checksums.txt
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
