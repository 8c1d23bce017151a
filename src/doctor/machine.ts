import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { isRelease } from '../catalogue/releases.js';
import { FORMER_SETTINGS } from '../catalogue/settings.js';
import { VARIABLES } from '../catalogue/variables.js';
import type { Finding } from '../model/finding.js';
import { displayPath, userConfigFolder } from '../workspace/locations.js';
import { type Examination, fileFinding, finding, placeOf } from './check.js';
import { isFlagOn } from './flags.js';

/** Claude Code's own state. A file that is missing, or half written just now, has nothing to tell. */
function stateIn(file: string): Record<string, unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file))) ?? {};
  } catch {
    return {};
  }
}

export interface LastUpdate {
  readonly from?: string;
  readonly to?: string;
  readonly date?: string;
  readonly failed: boolean;
}

export function lastUpdate(): LastUpdate | undefined {
  const state = stateIn(join(userConfigFolder(), '.last-update-result.json'));
  const [from, to] = [state.version_from, state.version_to].map((value) =>
    isRelease(String(value)) ? String(value) : undefined,
  );
  return from || to
    ? { from, to, date: /^\d{4}-\d\d-\d\d/.exec(String(state.timestamp))?.[0], failed: state.outcome === 'failed' }
    : undefined;
}

/** That file holds account state: only this key is looked at, and it is never written. */
export function globalConfigFindings({ cwd }: Examination): Finding[] {
  const file = join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
  if ((stateIn(file).teammateDefaultModel ?? undefined) === undefined) return [];
  const message =
    "`teammateDefaultModel` is ignored, so teammates run on the lead's model. Put `model:` in their definitions, and remove the key while Claude Code is closed.";
  return [
    {
      ...fileFinding('teammate-default-model', displayPath(cwd, file), 'silent', message),
      release: FORMER_SETTINGS.teammateDefaultModel,
    },
  ];
}

const isInstalled = (program: string): boolean =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => folder && existsSync(join(folder, program)));

function paneObstacle(mode: string): string | undefined {
  const { TMUX, TERM_PROGRAM = '', WT_SESSION } = process.env;
  const inITerm = TERM_PROGRAM === 'iTerm.app';
  if (mode === 'iterm2') {
    if (!inITerm) return 'this terminal is not iTerm2';
    return isInstalled('it2') ? undefined : 'it2 is not installed';
  }
  if (TMUX || (inITerm && isInstalled('it2'))) return undefined;
  if (!isInstalled('tmux')) return 'tmux is not installed';
  const paneless = WT_SESSION
    ? 'Windows Terminal'
    : new Map([
        ['vscode', "VS Code's terminal"],
        ['ghostty', 'Ghostty'],
      ]).get(TERM_PROGRAM);
  if (paneless) return `${paneless} cannot show panes`;
  return mode === 'auto' ? 'this session is not inside tmux' : undefined;
}

export function paneFindings(examination: Examination): Finding[] {
  const { value: mode, path } = examination.flags.get('teammateMode') ?? {};
  const doc = examination.layers.files.find((file) => file.path === path);
  const obstacle = mode && /^(?:auto|tmux|iterm2)$/.test(mode) ? paneObstacle(mode) : undefined;
  if (!doc || !obstacle) return [];
  const effect = mode === 'auto' ? 'teammates run in-process' : 'teammates get no pane here, and their spawn can fail';
  const impact = mode !== 'auto' && isFlagOn(examination, VARIABLES.teams) ? 'error' : 'stale';
  return [
    finding(
      'pane-mode',
      doc,
      placeOf(doc, '"teammateMode"'),
      impact,
      `The mode is "${mode}", but ${obstacle}, so ${effect}. Start Claude Code inside tmux, or use "in-process".`,
    ),
  ];
}
