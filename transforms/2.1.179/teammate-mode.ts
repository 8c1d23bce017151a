import { reaches } from '../../src/catalogue/releases.js';
import { TEAMMATE_MODES } from '../../src/catalogue/settings.js';
import { VARIABLES } from '../../src/catalogue/variables.js';
import {
  anySays,
  fits,
  type Mention,
  mentionAt,
  outerMentionAt,
  says,
  sentencesOfBlock,
  surroundingsOf,
  tokenOf,
} from '../../src/prose/sentence.js';
import { optionsNamed } from '../../src/syntax/command-line.js';
import { addPropertyAfter, propertyRange, removeProperty, stringRange } from '../../src/syntax/json.js';
import {
  type Context,
  type Document,
  type Draft,
  type Fix,
  found,
  MANUAL,
  matchesOf,
  type Range,
  rangeOf,
  replace,
  review,
  safe,
  safeIf,
  type Transform,
  tailOf,
  textOf,
} from '../common/kit.js';
import { foundInProse } from '../common/prose.js';
import { isGenerated, settingAt, teamsFlagOf, turnsTeamsOn } from '../common/settings.js';
import { usesTaskList, usesTeams } from '../common/usage.js';

const MODES = Object.keys(TEAMMATE_MODES);
const INVALID = `This is not a valid teammate mode, so Claude Code stops at start-up with a warning. Use one of ${MODES.join(', ')}.`;
const OLD_DEFAULT =
  'The default is `in-process` now, so teammates get no panes unless a mode is set. Correct this text.';

/** What people write for each mode. */
const NEAR_MISSES = {
  iterm2: /iterm/i,
  tmux: /split|pane|tmux/i,
  'in-process': /^(?:inline|internal|same|process|inproc)/i,
};

function respell(value: Range, mode: string, { target }: Context): Fix {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');
  const same = MODES.find((valid) => letters(valid) === letters(mode));
  const chosen = same ?? Object.entries(NEAR_MISSES).find(([, spelling]) => spelling.test(mode))?.[0];
  if (!chosen || !reaches(target, TEAMMATE_MODES[chosen] as string)) return MANUAL;
  return safeIf(same !== undefined, replace(value, chosen));
}

const modeOf = (doc: Document) => settingAt(doc, 'teammateMode');

/** Where settings turn teams on and none names a mode. */
function missingModeFindings(doc: Document, { project }: Context): Draft[] {
  const flag = teamsFlagOf(doc);
  const env = settingAt(doc, 'env');
  if (!flag || !env || !turnsTeamsOn(doc) || doc.host || isGenerated(doc)) return [];
  // That variable is newer than the change, and with no file that uses teams, nobody misses their panes.
  const isRecent = settingAt(doc, 'env', VARIABLES.taskTools.name) !== undefined;
  if (isRecent && !project.documents.some((other) => usesTeams(other) || usesTaskList(other))) return [];
  if ([...project.documents, ...project.settingsFor(doc)].some((other) => other.role === 'live' && modeOf(other)))
    return [];
  const message =
    'Teammates no longer get panes unless a mode is set. "auto" brings them back, but overrides what each collaborator chose.';
  return [found(propertyRange(flag), 'stale', message, review(addPropertyAfter(doc, env, 'teammateMode', 'auto')))];
}

function settingsFindings(doc: Document, context: Context): Draft[] {
  const mode = modeOf(doc);
  if (!mode) return missingModeFindings(doc, context);
  if (MODES.includes(mode.value)) return [];
  const fix = mode.type === 'string' ? respell(stringRange(mode), mode.value, context) : review(removeProperty(mode));
  return [found(propertyRange(mode), 'error', INVALID, fix)];
}

/** A mode after `--teammate-mode`, or shown as a setting in Markdown. */
function writtenModeFindings(doc: Document, context: Context): Draft[] {
  const inText = matchesOf(/\bteammateMode["`]?: ?`?"([A-Za-z][\w-]*)(?=")/g, doc.kind === 'markdown' ? doc.text : '');
  const values = [
    ...inText.map((match) => tailOf(match, match[1] as string)),
    ...optionsNamed(doc, '--teammate-mode').flatMap((option) => option.values.slice(0, 1)),
  ];
  return values.flatMap((value) => {
    const mode = textOf(doc, value);
    const isPlaceholder = /MODE|VALUE|^(?:mode|value)$|[^\w-]/.test(mode);
    const sentence = doc.kind === 'markdown' ? outerMentionAt(doc, value)?.sentence : undefined;
    if (MODES.includes(mode) || isPlaceholder || (sentence && says(sentence, 'NOT|INVALID'))) return [];
    // A table or sentence that gives the same value would contradict the example.
    const isTaught = doc.kind === 'markdown' && doc.text.includes(`\`${mode}\``);
    return [found(value, 'error', INVALID, isTaught ? MANUAL : respell(value, mode, context))];
  });
}

/** Whether text about the teammate mode calls this `auto` the default. */
function isOldDefault(mention: Mention): boolean {
  const { doc, passage, tokens } = mention.sentence;
  const around = surroundingsOf(mention);
  const isCalledDefault =
    fits(mention, "DEFAULT (!in-process !tmux !iterm2 !',' $any)* $it|$it '\"'? ('('|'—'|':'|BE)? THE? DEFAULT") ||
    (passage.place === 'cell' && tokens.length === 1 && anySays(around, "'|' '('? DEFAULT"));
  if (!isCalledDefault || says(mention.sentence, "in-process '('? (BE THE)? DEFAULT|DEFAULT ... in-process"))
    return false;
  const above = [passage.block?.leadIn, passage.block?.heading].flatMap((block) => sentencesOfBlock(doc, block));
  return (
    anySays([...around, ...above], 'teammatemode|--teammate-mode|in-process|tmux') &&
    !anySays(around, 'permission|defaultmode')
  );
}

function oldDefaultFindings(doc: Document, context: Context): Draft[] {
  const isAboutModes = doc.kind === 'markdown' && /teammateMode|teammate-mode|in-process/.test(doc.text);
  return matchesOf(/(?<![\w-])auto(?![\w-])/gi, isAboutModes ? doc.text : '').flatMap((match) => {
    const outer = outerMentionAt(doc, rangeOf(match));
    const mention = outer && /^"?auto"?$/.test(tokenOf(outer).text) ? outer : mentionAt(doc, rangeOf(match));
    if (!mention?.sentence.passage.block || !isOldDefault(mention)) return [];
    // Any further word may go on to say what that default does.
    const saysNoMore =
      surroundingsOf(mention).length === 1 &&
      fits(mention, "^ THE? teammatemode (の|':')? THE? DEFAULT (value|値)? (is|to|は|':') $it です? $");
    return [
      foundInProse(mention, context, 'stale', OLD_DEFAULT, saysNoMore ? safe(replace(mention, 'in-process')) : MANUAL),
    ];
  });
}

export const teammateMode: Transform = {
  id: 'teammate-mode',
  release: '2.1.179',
  title: '`teammateMode` defaults to `in-process`, and an invalid value blocks start-up',
  explanation: `${MODES.map((mode) => `\`${mode}\``).join(', ')} are all valid and are left alone. The default moved from \`auto\` to \`in-process\`, so panes vanish for people who never set it: where a settings file turns teams on and none names a mode, \`"auto"\` is offered for review, since a project's value overrides each collaborator's own. Text that calls \`auto\` the default is reported, and corrected if it says no more.

An invalid value, in settings or after \`--teammate-mode\`, is respelled: safe for \`TMUX\` or \`in_process\`, review for \`split-panes\`.`,
  example: { before: '"teammateMode": "in_process"', after: '"teammateMode": "in-process"' },
  triggers: ['teammateMode', 'teammate-mode', 'in-process', 'AGENT_TEAMS'],
  triggersAnywhere: ['--teammate-mode'],
  factsIf: [
    [
      /teammate-?mode/i,
      '`teammateMode` defaults to "in-process", with no panes. "auto" opens panes inside tmux or iTerm2, and has to be set. "tmux" and "iterm2" are valid too.',
    ],
  ],
  find(doc, context) {
    if (doc.kind === 'settings') return doc.role === 'other' ? [] : settingsFindings(doc, context);
    return [...writtenModeFindings(doc, context), ...oldDefaultFindings(doc, context)];
  },
  remarks: ({ project }) =>
    project.documents
      .filter((doc) => MODES.includes(modeOf(doc)?.value))
      .slice(0, 3)
      .map((doc) => `teammateMode "${modeOf(doc)?.value}" in ${doc.path} is still valid.`),
};
