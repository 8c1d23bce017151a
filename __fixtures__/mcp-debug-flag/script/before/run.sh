#!/bin/sh
claude --mcp-debug -p "List the servers"
claude \
  --mcp-debug "List the servers"
