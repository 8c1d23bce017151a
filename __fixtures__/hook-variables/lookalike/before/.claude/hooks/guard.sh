#!/bin/sh
CLAUDE_TOOL_INPUT=$(cat)
echo "$CLAUDE_TOOL_INPUT" >> log
