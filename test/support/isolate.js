import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';

const SYSTEM_PATH = process.env.PATH;
const INHERITED =
  /^(?:CLAUDE|ANTHROPIC|XDG_|GIT_|TMUX|TERM_PROGRAM|WT_SESSION|NO_COLOR|FORCE_COLOR|LOCALAPPDATA|npm_command|AI_AGENT)/;

// Each test gets its own home, and a PATH on which no real `claude` can be found.
beforeEach(() => {
  const sandbox = realpathSync(mkdtempSync(join(tmpdir(), 'cc-migrate-')));
  for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name];
  for (const name of ['home', 'bin']) mkdirSync(join(sandbox, name));
  symlinkSync(process.execPath, join(sandbox, 'bin', 'node'));
  const home = join(sandbox, 'home');
  Object.assign(process.env, {
    SANDBOX: sandbox,
    HOME: home,
    USERPROFILE: home,
    PATH: join(sandbox, 'bin'),
    SYSTEM_PATH,
  });
});

afterEach(() => rmSync(process.env.SANDBOX, { recursive: true, force: true }));
