#!/bin/sh
claude -p "Start three teammates"
