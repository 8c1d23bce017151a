on: issues
jobs:
  triage:
    runs-on: ubuntu-latest
    steps:
      - uses: anthropics/claude-code-action@v1
        with:
          mode: agent
          direct_prompt: Label this issue.
          max_turns: 5
          allowed_tools: "Bash(gh issue:*),Read"
