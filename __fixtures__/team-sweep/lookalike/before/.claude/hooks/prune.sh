#!/bin/sh
find ~/.claude/tasks -mtime +30 -delete
rm -rf .claude/tasks/*
