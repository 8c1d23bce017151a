import assert from 'node:assert/strict';
import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { read, readFiles, writeFiles } from '../../support/files.js';
import { exec } from './exec.js';
import { scratchFolder } from './folders.js';
import { isolated, SYSTEM_PATH } from './isolation.js';
import { CURRENT, fetchRelease } from './packages.js';

export const SANDBOX = join(import.meta.dirname, '..', 'sandbox');
const MADE_UP_KEY = 'sk-ant-conformance-this-key-opens-nothing';
const MADE_UP_LOGIN = {
  '.claude/.credentials.json': {
    claudeAiOauth: {
      accessToken: 'made-up',
      expiresAt: 4e12,
      scopes: ['user:inference', 'user:profile'],
      subscriptionType: 'max',
    },
  },
};
const NEW_REPOSITORY = 'git init -q && git -c user.name=a -c user.email=a@example.invalid commit -q --allow-empty -m a';

/** The mark by which the scripted model tells whose conversation a request belongs to. */
export const markOf = (role) => `<<role ${role}>>`;

const environment = (root, extra, login = 'key') => ({
  PATH: `${join(root, 'bin')}:${SYSTEM_PATH}`,
  HOME: join(root, 'home'),
  SHELL: '/bin/bash',
  TERM: 'xterm-256color',
  LANG: 'C.UTF-8',
  ...Object.fromEntries(['TMPDIR', 'CLAUDE_CODE_TMPDIR', 'XDG_RUNTIME_DIR'].map((name) => [name, join(root, 'tmp')])),
  // Every tool is then in the request, where a case can see it.
  ENABLE_TOOL_SEARCH: 'false',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  ...Object.fromEntries(['AUTOUPDATER', 'TELEMETRY', 'ERROR_REPORTING'].map((name) => [`DISABLE_${name}`, '1'])),
  ...extra,
  ANTHROPIC_API_KEY: login === 'key' ? MADE_UP_KEY : undefined,
});

/** Answers the first-run dialogs in advance. */
const onboarded = (project) => ({
  hasCompletedOnboarding: true,
  customApiKeyResponses: { approved: [MADE_UP_KEY.slice(-20)], rejected: [] },
  projects: { [project]: { hasTrustDialogAccepted: true } },
});

/** An interactive session, as a line for a shell. */
export const CLAUDE_LINE = `claude --permission-mode default 'Go ${markOf('lead')}'`;

function claudeCommand({ prompt = 'Go', interactive, mode = 'default', args = [] }) {
  return [
    'claude',
    `${prompt} ${markOf('lead')}`,
    ...(interactive ? [] : ['-p']),
    ...(mode ? ['--permission-mode', mode] : []),
    ...args,
  ];
}

/**
 * Runs one release against the scripted model, cut off from the network.
 *
 * - `files` and `homeFiles` by path, `globalConfig`, `git`, `env`, `release`, `limitMs`, and `login`: `key`, `stored` or `none`.
 * - The `steps` of the lead, those of its `children` by role, and those of the `user` at the terminal.
 * - `leadHears`: a text by which the lead is known, where its prompt can hold no mark.
 * - `interactive`, and either a `command` or the `prompt`, `mode` and `args` of a `claude` command.
 *
 * Gives what each agent was sent (`lead`, `agents`), the project's `files` afterwards, and the output or `screen`.
 */
export async function session(options) {
  const {
    release = CURRENT,
    files = {},
    homeFiles,
    steps = [],
    children,
    user = [],
    env,
    login,
    interactive,
    limitMs = 40_000,
  } = options;
  const root = scratchFolder('bin', 'home', 'project', 'tmp');
  const project = writeFiles(join(root, 'project'), files);
  for (const path of Object.keys(files)) if (/\.(?:sh|py)$/.test(path)) chmodSync(join(project, path), 0o755);
  writeFiles(join(root, 'home'), {
    '.claude.json': { ...onboarded(project), ...options.globalConfig },
    ...(login === 'stored' && MADE_UP_LOGIN),
    ...homeFiles,
  });
  if (options.git) await exec('sh', ['-c', NEW_REPOSITORY], { cwd: project, env: environment(root) });
  symlinkSync(await fetchRelease(release), join(root, 'bin', 'claude'));
  const job = {
    command: options.command ?? claudeCommand(options),
    env: environment(root, env, login),
    scripts: { ...children, lead: steps },
    leadHears: options.leadHears,
    user,
    interactive,
    limitMs,
  };
  writeFiles(root, { 'job.json': job });
  await exec('unshare', isolated([process.execPath, join(SANDBOX, 'main.js'), root]), {
    env: { PATH: SYSTEM_PATH },
    timeout: limitMs + 15_000,
  });
  const report = { ...JSON.parse(read(root, 'report.json')), files: readFiles(project) };
  rmSync(root, { recursive: true, force: true });
  assert(!report.timedOut, `${release} did not finish its steps.\n${report.screen?.trim() ?? report.stderr}`);
  return { ...report, lead: report.agents.lead };
}
