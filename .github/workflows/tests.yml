name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
    inputs:
      full:
        description: Also run the slow checks
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    container:
      image: debian:12
      # The throw-away Debian root mounts /proc, and the sanitizers turn off address randomisation.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run ${{ inputs.full && '--full' || '' }}

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Get stb, which conda-forge lacks
        uses: actions/checkout@v4
        with:
          repository: nothings/stb
          path: build-stb
      - run: CPLUS_INCLUDE_PATH=$PWD/build-stb scripts/test
