#!/bin/sh
claude --cloud "Fix the flaky test"
