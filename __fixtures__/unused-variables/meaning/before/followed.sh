test -d cache && rm -r cache
export CLAUDE_CODE_ENABLE_AUTO_MODE=1
make
