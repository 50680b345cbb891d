name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      # clang-format's output differs between its releases, and the sources follow Debian 12's.
      image: debian:12
      # The full-disk scenario mounts a small file system, and ThreadSanitizer turns off address randomisation.
      options: --init --security-opt seccomp=unconfined --security-opt apparmor=unconfined
    steps:
      - name: Install what the checkout needs
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      # The runner has no CUDA, so the scripts take toolkits from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
