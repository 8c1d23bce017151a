#!/bin/sh
echo "$CLAUDE_CODE_AGENT_NAME"
