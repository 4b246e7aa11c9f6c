name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Install the programs that the tests use
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap ripgrep tmux git-lfs git-crypt python3-venv sqlite3 postgresql lsof attr \
            fuse3 libfuse3-dev libutf8proc-dev
          echo TEST_CURRENT_GIT=/usr/bin >> "$GITHUB_ENV"
          # Ubuntu denies the user namespaces that the guard and Codex's sandbox need.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the programs that the tests use
        if: runner.os == 'macOS'
        run: |
          brew install ripgrep tmux git-lfs coreutils findutils gnu-sed
          gnu=$(for tool in coreutils findutils gnu-sed; do printf '%s/libexec/gnubin:' "$(brew --prefix $tool)"; done)
          echo "TEST_TOOL_PATH=$gnu$(brew --prefix)/bin:/usr/bin:/bin" >> "$GITHUB_ENV"
          echo 'CHROME_BIN=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' >> "$GITHUB_ENV"
      - run: corepack pnpm install && corepack pnpm run check
