#!/bin/bash
TOOL=$(jq -r .tool_name)
if [ "$TOOL" != "Task" ]; then exit 0; fi
[[ "$TOOL" == "Task" ]] && echo spawn
case "$TOOL" in
  Task) echo spawn ;;
esac
