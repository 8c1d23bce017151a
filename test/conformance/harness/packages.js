import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { NEWEST_RELEASE } from '../../../dist/library/index.js';
import { exec } from './exec.js';
import { CACHE } from './folders.js';

export const CURRENT = NEWEST_RELEASE;
/** The last release with TeamCreate. */
export const WITH_TEAM_TOOLS = '2.1.177';

export const CLI_PACKAGE = '@anthropic-ai/claude-code';
export const SDK_PACKAGE = '@anthropic-ai/claude-agent-sdk';
/** The SDK that is published with `CURRENT`. */
export const CURRENT_SDK = CURRENT.replace('2.1.', '0.3.');

async function download(spec) {
  mkdirSync(CACHE, { recursive: true, mode: 0o700 });
  if (statSync(CACHE).uid !== process.getuid()) throw new Error(`${CACHE} belongs to another user.`);
  const folder = join(CACHE, spec.replace('/', '+'));
  if (existsSync(folder)) return folder;
  console.log(`Fetching ${spec}`);
  const staging = mkdtempSync(join(CACHE, 'partial-'));
  try {
    const tarball = await exec('npm', ['pack', spec, '--ignore-scripts', '--loglevel=error'], { cwd: staging });
    await exec('tar', ['-xzf', tarball.trim(), '--no-same-owner'], { cwd: staging });
    // Renamed last, so that an interrupted download never counts as cached.
    renameSync(join(staging, 'package'), folder);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return folder;
}

const downloads = new Map();

/** The folder of a published package, unpacked. No install script runs. */
export function fetchPackage(name, version) {
  const spec = `${name}@${version}`;
  if (!downloads.has(spec)) downloads.set(spec, download(spec));
  return downloads.get(spec);
}

export const fetchRelease = async (version) =>
  join(await fetchPackage(`${CLI_PACKAGE}-linux-${process.arch}`, version), 'claude');
