#!/bin/sh
[ -d "$HOME/.claude/teams/release" ] || exit 0
