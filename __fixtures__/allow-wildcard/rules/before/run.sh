claude -p "Look it up" --allowedTools "mcp__*"
