#!/bin/sh
claude remote-control
chromium --no-sandbox
