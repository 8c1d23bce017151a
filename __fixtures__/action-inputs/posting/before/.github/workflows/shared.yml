on: push
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: anthropics/claude-code-action@beta
        with: &inputs
          direct_prompt: Point out what may break.
      - uses: anthropics/claude-code-action@beta
        with: *inputs
