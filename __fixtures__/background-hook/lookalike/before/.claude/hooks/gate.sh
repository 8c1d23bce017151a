#!/bin/sh
if [ "$(jq -r '.tool_input.run_in_background // false')" != true ]; then
  echo "Start it with run_in_background." >&2
  exit 2
fi
