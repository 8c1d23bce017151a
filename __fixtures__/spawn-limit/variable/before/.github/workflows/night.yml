jobs:
  night:
    env:
      CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: 300
    steps:
      - run: claude -p "Go"
        env:
          CLAUDE_CODE_MAX_SUBAGENTS_PER_SESSION: "300"
          CI: "1"
