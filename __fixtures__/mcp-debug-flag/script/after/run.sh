#!/bin/sh
claude --debug -p "List the servers"
claude \
  --mcp-debug "List the servers"
