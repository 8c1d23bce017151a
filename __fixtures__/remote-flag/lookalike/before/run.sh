#!/bin/sh
claude --remote-control
git submodule update --remote
claude -p "Explain --remote to me"
claude mcp add docs -- npx docs --remote x
