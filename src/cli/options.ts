/** In the form that yargs takes for the help text. */
export interface Option {
  readonly type: 'string' | 'boolean';
  readonly describe: string;
  /** It may be given several times. */
  readonly array?: boolean;
  readonly isCommaSeparated?: boolean;
  readonly choices?: readonly string[];
  readonly default?: string;
}

export type Options = Readonly<Record<string, Option>>;

const text = (describe: string) => ({ type: 'string', describe }) as const satisfies Option;

const flag = (describe: string) => ({ type: 'boolean', describe }) as const satisfies Option;

const oneOf = <Choice extends string>(choices: readonly Choice[], describe: string) =>
  ({ ...text(describe), choices }) as const;

const ids = (describe: string) => ({ ...text(describe), array: true, isCommaSeparated: true }) as const;

const RELEASES = {
  from: text('Leave out this release and earlier ones, but never an error'),
  to: text('Leave out releases after this one, or "installed"'),
};

const USER = flag('Your own configuration (~/.claude) in place of paths');

export const SCAN = {
  ...RELEASES,
  only: ids('Run only these rules (repeatable, or comma-separated)'),
  skip: ids('Leave out these rules'),
  failing: flag('Leave out the findings that are harmless today'),
  user: USER,
  'strip-models': flag('Let only agent definitions choose models: remove them from spawns'),
};

const format = <Choice extends string>(...others: Choice[]) =>
  ({ ...oneOf<Choice | 'text'>(['text', ...others], 'Format of the output'), default: 'text' }) as const;

export const LIST = { ...RELEASES, format: format('json') };

export const DOCTOR = { format: format('json', 'sarif', 'github'), check: flag('Exit 1 if something fails') };

export const UNDO = { 'dry-run': flag('Show what would be restored'), user: USER };

export const MIGRATE = {
  'dry-run': flag('Show the diff and write nothing'),
  write: flag('Apply the safe fixes'),
  unsafe: flag('With --write or --patch: also the fixes graded review'),
  check: flag('Write nothing; exit 1 if something fails'),
  strict: flag('With --check: exit 1 for a harmless finding too'),
  summary: flag('Show the problems and the totals, without the diff'),
  patch: text('Save the fixes to this file for git apply, and do not apply them'),
  baseline: text('With --check: pass the findings that this file records'),
  'update-baseline': flag("Record today's findings in the baseline"),
  format: format('json', 'sarif', 'github', 'markdown'),
  ...SCAN,
};

export const FINISH = {
  yes: flag('Send the files without asking'),
  model: text('The model to ask (default: your own)'),
  'max-budget-usd': text('The most that the whole run may cost (default: 10)'),
  'max-turns': text('The turns that one call of claude may take (default: 80)'),
  timeout: text('The seconds that one call of claude may take (default: 1800)'),
  send: flag('--no-send starts no claude, and takes the draft as it stands'),
  fresh: flag('Throw the draft away first'),
  ...MIGRATE,
  write: flag("Apply the safe fixes, and the model's changes that passed"),
  unsafe: flag('With --write or --patch: the flagged changes and needed fixes too'),
};

export const MCP = {
  cwd: text('The folder to work in (default: .)'),
  job: text('Keep to one group of workflows, as finish does'),
  ...SCAN,
};

export const INIT = {
  preset: oneOf(['teams', 'subagents', 'headless'], 'A set of flags that the other options override'),
  scope: oneOf(['project', 'local', 'user'], 'Which settings file (default: project)'),
  'dry-run': flag('Show the diff and write nothing'),
  print: flag('Print the JSON alone and write nothing'),
  force: flag('Change values that are already there'),
  to: text('The release that will read the file, or "installed"'),
  teams: flag('Turn agent teams on; --no-teams turns them off'),
  'teammate-mode': text('in-process, auto, tmux or iterm2'),
  'task-tools': flag('Offer the shared task list'),
  'subagent-model': text('The model of subagents that name none'),
  'force-subagent-model': flag('Make that model win over calls and definitions'),
  'max-concurrent': text('How many subagents may run at once'),
  'max-depth': text('How deep subagents may nest'),
  fork: flag('Allow forked subagents; --no-fork forbids them'),
  'background-tasks': flag('--no-background-tasks keeps all in the foreground'),
  'cache-ttl': text("How long a subagent's prompt stays cached: 5m or 1h"),
  'cross-session-inbound': text('Messages from other sessions: accept, hold or refuse'),
  'dialog-expiry': text('60s, 5m, 10m or never (--scope user)'),
  env: { type: 'string', array: true, describe: 'KEY=VALUE (repeatable)' },
} as const;
