#!/bin/sh
my-server --mcp-debug
