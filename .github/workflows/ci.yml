name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: '20.20'
          cache: npm
      # The runner has Chrome and Miniconda. The tests install etcd, Kubernetes and Helm with conda,
      # and those have to come before the runner's own kubectl and Helm.
      - name: Set PATH for the tests
        run: printf '%s\n' "$CONDA/condabin" "$PWD/.cache/control-plane/bin" >> "$GITHUB_PATH"
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: browser-test-results
          path: test-results
          if-no-files-found: ignore
