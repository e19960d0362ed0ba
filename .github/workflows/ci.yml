name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check-and-package:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update -qq && apt-get install -qq --yes --no-install-recommends ca-certificates curl git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/
