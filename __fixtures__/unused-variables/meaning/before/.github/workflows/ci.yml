jobs:
  lint:
    runs-on: ubuntu-latest
    env: &flags
      CLAUDE_CODE_ENABLE_AUTO_MODE: 1
  test:
    runs-on: ubuntu-latest
    env: *flags
