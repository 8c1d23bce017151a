#!/bin/sh
case "$(jq -r .tool_name)" in
  Task|Agent) exit 2 ;;
esac
