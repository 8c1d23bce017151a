jobs:
  night:
    steps:
      - run: claude -p "Go"
        env:
          CI: "1"
