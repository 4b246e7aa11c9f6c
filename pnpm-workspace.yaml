packages:
  - packages/*
  - scripts
  - examples

includeWorkspaceRoot: true

onlyBuiltDependencies:
  - "@anthropic-ai/claude-code"
  - opencode-ai

ignoredBuiltDependencies:
  - "@parcel/watcher"
  - esbuild
