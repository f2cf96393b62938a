name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The interface is compared with each released commit.
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          # The last is the default, which runs the checks on the lowest versions.
          python-version: |
            3.14
            3.11
      # The image's Chrome does not load an unpacked extension from the command line, and Chromium does.
      - uses: browser-actions/setup-chrome@v2
        id: chromium
        with:
          chrome-version: latest
      - name: Let Chromium's sandbox make its namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test
        env:
          CHROME_PATH: ${{ steps.chromium.outputs.chrome-path }}

  quick:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python scripts/test --quick
        env:
          PYTHONUTF8: "1"
