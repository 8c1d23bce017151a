import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { read, writeFiles } from '../support/files.js';

const CLAUDE = `@anthropic-ai/claude-code-linux-${process.arch}`;
const LINTERS = { '@carlrannaberg/cclint': [], 'claude-code-lint': [] };

/** Installs the linters into the scratch folder, and returns a command for each. They exit with 1 or 2 on a finding. */
export function peers(scratch) {
  const folder = join(scratch, 'peers');
  const modules = join(folder, 'node_modules');
  if (!existsSync(modules)) {
    writeFiles(folder, { 'package.json': { private: true } });
    execFileSync(
      'npm',
      ['install', '--ignore-scripts', '--no-audit', '--no-fund', `${CLAUDE}@2.1.358`, ...Object.keys(LINTERS)],
      { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] },
    );
  }
  const linters = Object.entries(LINTERS).map(([name, args]) => {
    const { bin, version } = JSON.parse(read(modules, name, 'package.json'));
    const script = typeof bin === 'string' ? bin : Object.values(bin)[0];
    return {
      label: `${name} ${version}`,
      argv: [process.execPath, join(modules, name, script), ...args],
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
