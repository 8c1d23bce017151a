#!/bin/sh
grep -q "TeamCreate" .claude/commands/run.md || exit 2
