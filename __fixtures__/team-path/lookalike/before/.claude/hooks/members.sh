#!/bin/sh
team=$(jq -r .team_name)
cat "$HOME/.claude/teams/$team/config.json"
