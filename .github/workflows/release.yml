# A tag vX.Y.Z builds every package, tries them on each platform, and publishes them.
# Started by hand, it does all but publish.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    uses: ./.github/workflows/tests.yml
    with:
      full: true

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - name: The tag is the version, and the changelog has it
        if: github.ref_type == 'tag'
        run: |
          grep -xF "  version: '${GITHUB_REF_NAME#v}'," meson.build
          grep -xF "## ${GITHUB_REF_NAME#v}" CHANGELOG.md
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: scripts/package --cross
      - run: tests/compat/packages/draw_samples build-linux-x86_64/sugi drawn-on-linux
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            dist
            drawn-on-linux

  platforms:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    env:
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: ./
        with:
          from: dist
          dot: true
      - name: The archive passes the reference tests, and draws the bytes that Linux does
        run: |
          SUGI=$(python -c 'import shutil; print(shutil.which("sugi"))')
          SUGI=$SUGI PYTHONPATH=tests/support python -m unittest discover -s tests/reference
          tests/compat/packages/draw_samples dot drawn-by-archive
          diff -r drawn-on-linux drawn-by-archive
      - name: The wheel does too, and Sphinx draws with it
        run: |
          python -m pip install sphinx
          python -m pip install --no-index --only-binary=:all: --find-links dist sugi-dot
          tests/compat/packages/draw_samples "$(python -c 'import sugi_dot; print(sugi_dot.program_path(), end="")')" drawn-by-wheel
          diff -r drawn-on-linux drawn-by-wheel
          python -m sphinx -W -D extensions=sugi_dot.sphinx,sphinx.ext.inheritance_diagram tests/compat/documentation/sphinx html
      - name: So do the npm packages
        run: |
          mkdir "$RUNNER_TEMP/app"
          npm install --prefix "$RUNNER_TEMP/app" --offline ./dist/sugi-[0-9]*.tgz ./dist/sugi-dot-*.tgz \
            ./dist/sugi-"$(node -p 'process.platform + "-" + process.arch')"-*.tgz
          tests/compat/packages/draw_samples "$RUNNER_TEMP/app/node_modules/.bin/dot" drawn-by-npm
          diff -r drawn-on-linux drawn-by-npm

  publish:
    if: github.event_name == 'push'
    needs: [tests, platforms]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
      id-token: write # PyPI's trusted publishing
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: GitHub
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v version="${GITHUB_REF_NAME#v}" '/^## / { wanted = $2 == version; next } wanted' CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md dist/*
      - run: mkdir pypi && cp dist/sugi_dot-* pypi
      - name: PyPI
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: pypi
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: npm, each package after those that it depends on
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          for package in ./dist/*-{linux,darwin,win32}-*.tgz ./dist/sugi-[0-9]*.tgz ./dist/sugi-dot-*.tgz; do
            npm publish --access public "$package"
          done
