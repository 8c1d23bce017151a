#!/bin/sh
team=$(jq -r '.tool_input.team_name // empty')
[ -n "$team" ] || exit 2
