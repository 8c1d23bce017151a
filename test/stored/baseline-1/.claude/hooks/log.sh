#!/bin/sh
echo "$CLAUDE_CODE_TEAM_NAME" >> team.log
