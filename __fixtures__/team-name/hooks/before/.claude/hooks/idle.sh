#!/bin/bash
TEAM=$(jq -r .team_name)
if [ "$TEAM" != "release" ]; then exit 0; fi
npm test
