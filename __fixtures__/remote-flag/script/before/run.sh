#!/bin/sh
claude --remote "Fix the flaky test"
