#!/bin/sh
# no teammates
claude -p "Lint"
claude "Start three teammates"
