#!/bin/sh
# Counts each subagent that is spawned.
count=$(cat spawns.txt)
if [ "$count" -ge 200 ]; then exit 2; fi
