prepare() {
  grep -q fast config
  export CLAUDE_CODE_ENABLE_AUTO_MODE=1
  return
}
