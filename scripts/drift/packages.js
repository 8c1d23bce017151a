import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const CLI = '@anthropic-ai/claude-code';
const SDK = '@anthropic-ai/claude-agent-sdk';
/** It is only read, so this one serves on every system. */
const BINARY = `${CLI}-linux-x64`;

/** The npm that started this script. */
function npm(...args) {
  if (!process.env.npm_execpath) throw new Error('start it with `npm run drift`');
  return execFileSync(process.execPath, [process.env.npm_execpath, ...args, '--loglevel=error'], { encoding: 'utf8' });
}

export const newestRelease = () => npm('view', CLI, 'version').trim();

/** SDK 0.3.358 is published with 2.1.358. */
function sdkVersionOf(release) {
  const patchOf = (version) => version.split('.')[2];
  const versions = JSON.parse(npm('view', SDK, 'versions', '--json'));
  const version = versions.findLast((candidate) => patchOf(candidate) === patchOf(release));
  if (!version) throw new Error(`no Agent SDK is published for ${release}`);
  return version;
}

/** Installs a release's packages below `scratch`, with no install script, and gives their paths. */
export function fetchRelease(release, scratch) {
  const prefix = join(scratch, release);
  const specs = [`${SDK}@${sdkVersionOf(release)}`, `${BINARY}@${release}`];
  // `--force` takes the binary of another system.
  npm(
    'install',
    ...specs,
    '--prefix',
    prefix,
    '--ignore-scripts',
    '--force',
    '--omit=optional',
    '--legacy-peer-deps',
    '--no-audit',
  );
  return { sdk: join(prefix, 'node_modules', SDK), binary: join(prefix, 'node_modules', BINARY, 'claude') };
}
