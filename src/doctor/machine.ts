import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isRelease, reaches } from '../catalogue/releases.js';
import { FORMER_SETTINGS } from '../catalogue/settings.js';
import { isOn, VARIABLES } from '../catalogue/variables.js';
import type { Setting } from '../engine/transform.js';
import { emptyDocument } from '../model/document.js';
import { type Finding, found, placed } from '../model/finding.js';
import { jsonAt, propertyRange } from '../syntax/json.js';
import type { Layers } from '../workspace/layers.js';
import { displayPath, userConfigFolder } from '../workspace/locations.js';
import { programNamed } from '../workspace/programs.js';

/** What only `doctor` can find, as it depends on this machine. */
export const MACHINE_CHECKS = [
  {
    id: 'pane-mode',
    title: 'This terminal cannot show teammates in panes',
    explanation: 'A pane mode needs tmux, or iTerm2 with `it2`.',
  },
  {
    id: 'plugin-outdated',
    title: 'An enabled plugin does not work on the installed release',
    explanation: 'Only its author can mend it. Update it, or tell them.',
  },
] as const;

/** Claude Code's own state. A file that is missing, or half written just now, has nothing to tell. */
export function stateIn(file: string): Record<string, unknown> {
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

const asRelease = (value: unknown): string | undefined => (isRelease(String(value)) ? String(value) : undefined);

export function lastUpdate(): LastUpdate | undefined {
  const state = stateIn(join(userConfigFolder(), '.last-update-result.json'));
  const from = asRelease(state.version_from);
  const to = asRelease(state.version_to);
  const date = /^\d{4}-\d\d-\d\d/.exec(String(state.timestamp))?.[0];
  return from || to ? { from, to, date, failed: state.outcome === 'failed' } : undefined;
}

/** That file holds account state: only this key is looked at, and it is never written. */
export function globalConfigFindings(cwd: string, target: string): Finding[] {
  const { release } = FORMER_SETTINGS.teammateDefaultModel;
  const file = join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
  if (!reaches(target, release) || (stateIn(file).teammateDefaultModel ?? undefined) === undefined) return [];
  const message =
    "`teammateDefaultModel` is ignored, so teammates run on the lead's model. Put `model:` in their definitions, and remove the key while Claude Code is closed.";
  const finding = { rule: 'teammate-default-model', release, ...found({ start: 0, end: 0 }, 'silent', message) };
  return [placed(emptyDocument(displayPath(cwd, file)), finding)];
}

function paneObstacle(mode: string): string | undefined {
  const { TMUX, TERM_PROGRAM = '' } = process.env;
  const inITerm = TERM_PROGRAM === 'iTerm.app';
  if (mode === 'iterm2') {
    if (!inITerm) return 'this terminal is not iTerm2';
    return programNamed('it2') ? undefined : 'it2 is not installed';
  }
  if (TMUX || (inITerm && programNamed('it2'))) return undefined;
  if (!programNamed('tmux')) return 'tmux is not installed';
  return mode === 'auto' ? 'this session is not inside tmux' : undefined;
}

export function paneFindings(layers: Layers, machine: ReadonlyMap<string, Setting>): Finding[] {
  const { value: mode, path } = machine.get('teammateMode') ?? {};
  const doc = layers.files.find((file) => file.path === path);
  const setting = doc && jsonAt(doc, ['teammateMode']);
  const obstacle = mode && /^(?:auto|tmux|iterm2)$/.test(mode) ? paneObstacle(mode) : undefined;
  if (!doc || !setting || !obstacle) return [];
  const effect = mode === 'auto' ? 'teammates run in-process' : 'teammates get no pane here, and their spawn can fail';
  const impact = mode !== 'auto' && isOn(machine.get(VARIABLES.teams.name)?.value) ? 'error' : 'stale';
  const message = `The mode is "${mode}", but ${obstacle}, so ${effect}. Start Claude Code inside tmux, or use "in-process".`;
  return [placed(doc, { rule: 'pane-mode', ...found(propertyRange(setting), impact, message) })];
}
