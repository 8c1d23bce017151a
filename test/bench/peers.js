import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { read } from '../support/files.js';
import { install } from './installed.js';

const CLAUDE = `@anthropic-ai/claude-code-linux-${process.arch}`;
const LINTERS = { '@carlrannaberg/cclint': [], 'claude-code-lint': [] };

/** Installs the linters into the scratch folder, and returns a command for each. They exit with 1 or 2 on a finding. */
export function peers(scratch, node) {
  const folder = join(scratch, 'peers');
  const modules = join(folder, 'node_modules');
  if (!existsSync(modules)) install(folder, `${CLAUDE}@2.1.358`, ...Object.keys(LINTERS));
  const linters = Object.entries(LINTERS).map(([name, args]) => {
    const { bin, version } = JSON.parse(read(modules, name, 'package.json'));
    const script = typeof bin === 'string' ? bin : Object.values(bin)[0];
    return {
      label: `${name} ${version}`,
      argv: [node, join(modules, name, script), ...args],
      exits: [0, 1, 2],
    };
  });
  return [
    {
      label: 'claude plugin validate 2.1.358',
      argv: [join(modules, CLAUDE, 'claude'), 'plugin', 'validate', '.claude'],
      exits: [0, 1],
    },
    ...linters,
  ];
}
