#!/bin/bash
TOOL=$(jq -r .tool_name)
if [ "$TOOL" != "Task" ] && [ "$TOOL" != "Agent" ]; then exit 0; fi
[[ "$TOOL" == "Task" || "$TOOL" == "Agent" ]] && echo spawn
case "$TOOL" in
  Task|Agent) echo spawn ;;
esac
