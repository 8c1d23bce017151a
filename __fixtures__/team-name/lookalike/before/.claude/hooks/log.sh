#!/bin/bash
TEAM=$(jq -r .team_name)
[ "$TEAM" = "" ] && exit 0
echo "$TEAM" >> teams.log
