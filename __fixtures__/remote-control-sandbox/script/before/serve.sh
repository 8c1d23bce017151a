#!/bin/sh
claude remote-control --no-sandbox --verbose
claude remote-control --sandbox
