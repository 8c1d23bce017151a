import { reaches } from '../../src/catalogue/releases.js';
import { TEAMMATE_MODES } from '../../src/catalogue/settings.js';
import { lineAround } from '../../src/model/lines.js';
import { defaultModeClaims } from '../../src/prose/default-mode.js';
import { isSaidGone } from '../../src/prose/stance.js';
import { addPropertyAfter, propertyRange, removeProperty, stringRange } from '../../src/syntax/json.js';
import {
  type Context,
  type Document,
  type Fix,
  type Hit,
  hit,
  MANUAL,
  matchesOf,
  type Range,
  replace,
  review,
  safe,
  type Transform,
  tailOf,
} from '../shared/kit.js';
import { settingAt, teamsFlagOf, turnsTeamsOn } from '../shared/settings.js';

const MODES = Object.keys(TEAMMATE_MODES);
const INVALID = `This is no teammate mode, so Claude Code stops at start-up to say so. Use ${MODES.join(', ')}.`;
const WRITTEN_MODE = /(?:--teammate-mode[ =]["']?|\bteammateMode["`]?: ?`?")([A-Za-z][\w-]*)(?![\w|/-])/g;

function respell(value: Range, mode: string, { target }: Context): Fix {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');
  const same = MODES.find((valid) => letters(valid) === letters(mode));
  const near = /iterm/i.test(mode)
    ? 'iterm2'
    : /split|pane|tmux/i.test(mode)
      ? 'tmux'
      : /^(?:inline|internal|same|process|inproc)/i.test(mode)
        ? 'in-process'
        : undefined;
  const chosen = same ?? near;
  if (!chosen || !reaches(target, TEAMMATE_MODES[chosen] as string)) return MANUAL;
  return (same ? safe : review)(replace(value, chosen));
}

const modeOf = (doc: Document) => settingAt(doc, 'teammateMode');

function settingsHits(doc: Document, context: Context): Hit[] {
  const mode = modeOf(doc);
  if (mode && MODES.includes(mode.value)) return [];
  if (mode)
    return [
      hit(
        propertyRange(mode),
        'error',
        INVALID,
        mode.type === 'string' ? respell(stringRange(mode), mode.value, context) : review(removeProperty(mode)),
      ),
    ];
  const [flag, env] = [teamsFlagOf(doc), settingAt(doc, 'env')];
  const { documents, settingsFor } = context.project;
  if (
    !flag ||
    !env ||
    !turnsTeamsOn(doc) ||
    [...documents, ...settingsFor(doc)].some((other) => other.role === 'live' && modeOf(other))
  )
    return [];
  const message =
    'Teammates no longer get panes unless a mode is set. "auto" brings them back, but overrides what each collaborator chose.';
  return [hit(propertyRange(flag), 'stale', message, review(addPropertyAfter(doc, env, 'teammateMode', 'auto')))];
}

const writtenModeHits = (doc: Document, context: Context): Hit[] =>
  matchesOf(WRITTEN_MODE, doc.text).flatMap((match) => {
    const mode = match[1] as string;
    const value = tailOf(match, mode);
    const isPlaceholder =
      /MODE|VALUE|^(?:mode|value|flag|option|is|to|or|and|for|with|takes|accepts|sets?|can|on|in|overrides|selects|CLI)$/.test(
        mode,
      );
    const isProse =
      doc.kind === 'markdown' &&
      match[0].startsWith('--') &&
      !/\bclaude\b|`--teammate-mode[ =]/.test(lineAround(doc, value.start));
    if (
      MODES.includes(mode) ||
      isPlaceholder ||
      isProse ||
      isSaidGone(doc, value) ||
      /invalid|not (?:a )?valid/i.test(lineAround(doc, value.start))
    )
      return [];
    return [hit(value, 'error', INVALID, respell(value, mode, context))];
  });

export const teammateMode: Transform = {
  id: 'teammate-mode',
  release: '2.1.179',
  title: '`teammateMode` defaults to `in-process`, and an invalid value blocks start-up',
  explanation: `${MODES.map((mode) => `\`${mode}\``).join(', ')} are all valid and are left alone. The default moved from \`auto\` to \`in-process\`, so panes vanish for people who never set it: where a settings file turns teams on and none names a mode, \`"auto"\` is offered for review, since a project's value overrides each collaborator's own. Statements that the default is \`auto\` are corrected.

An invalid value, in settings or after \`--teammate-mode\`, is respelled: safe for \`TMUX\` or \`in_process\`, review for \`split-panes\`.`,
  example: { before: '"teammateMode": "in_process"', after: '"teammateMode": "in-process"' },
  triggers: ['teammateMode', 'teammate-mode', 'in-process', 'AGENT_TEAMS'],
  triggersAnywhere: ['--teammate-mode'],
  find(doc, context) {
    if (doc.kind === 'settings') return settingsHits(doc, context);
    const claims = doc.kind === 'markdown' ? defaultModeClaims(doc) : [];
    const message = 'The default is `in-process` now, so teammates get no panes unless a mode is set. Say so.';
    return [...writtenModeHits(doc, context), ...claims.map((claim) => hit(claim, 'stale', message, claim.fix))];
  },
  remarks: ({ project }) =>
    project.documents
      .filter((doc) => MODES.includes(modeOf(doc)?.value))
      .slice(0, 3)
      .map((doc) => `teammateMode "${modeOf(doc)?.value}" in ${doc.path} is still valid.`),
};
