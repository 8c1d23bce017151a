on: issues
jobs:
  triage:
    runs-on: ubuntu-latest
    steps:
      - uses: anthropics/claude-code-action@v1
        with:
          prompt: Label this issue.
          claude_args: --max-turns 5
      - uses: example/other@v1
        with:
          mode: fast
          model: small
