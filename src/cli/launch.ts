#!/usr/bin/env node
// This file is built for any Node, so that an old one gets the message below and not a syntax error.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);

if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
  require('./main.js');
} else {
  console.error(`cc-migrate: this is Node ${process.versions.node} (${process.execPath}). Use 20.19, 22.12 or newer.`);
  process.exitCode = 2;
}
