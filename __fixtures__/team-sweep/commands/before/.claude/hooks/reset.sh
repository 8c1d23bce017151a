#!/bin/sh
find "$HOME/.claude/tasks" -mindepth 1 -delete
