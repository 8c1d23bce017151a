#!/bin/sh
claude remote-control --verbose
claude remote-control --sandbox
