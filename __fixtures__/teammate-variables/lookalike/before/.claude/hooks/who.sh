#!/bin/sh
CLAUDE_CODE_AGENT_NAME=$(jq -r .teammate_name)
echo "$CLAUDE_CODE_AGENT_NAME"
