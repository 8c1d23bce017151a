import { reaches } from '../../../src/catalogue/releases.js';
import { TEAMMATE_MODES } from '../../../src/catalogue/settings.js';
import { VARIABLES } from '../../../src/catalogue/variables.js';
import { type RuleSet, rewrite } from '../../../src/prose/rule.js';
import {
  anySays,
  fits,
  mentionAt,
  outerMentionAt,
  says,
  sentencesOfBlock,
  surroundingsOf,
  tokenOf,
} from '../../../src/prose/sentence.js';
import { optionsNamed } from '../../../src/syntax/command-line.js';
import { addPropertyAfter, propertyRange, removeProperty, stringRange } from '../../../src/syntax/json.js';
import {
  atMostReview,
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
  type Transform,
  tailOf,
  textOf,
} from '../../common/kit.js';
import { foundInProse } from '../../common/prose.js';
import { isGenerated, settingAt, teamsFlagOf, turnsTeamsOn } from '../../common/settings.js';
import { usesTaskList, usesTeams } from '../../common/usage.js';

const RULES = import.meta.glob<RuleSet>('./*.rules.ts', { eager: true, import: 'default' });

const MODES = Object.keys(TEAMMATE_MODES);
const INVALID = `This is not a valid teammate mode, so Claude Code stops at start-up with a warning. Use one of ${MODES.join(', ')}.`;
const OLD_DEFAULT =
  'The default is `in-process` now, so teammates get no panes unless a mode is set. Correct this text.';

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

function settingsFindings(doc: Document, context: Context): Draft[] {
  const mode = modeOf(doc);
  if (mode && MODES.includes(mode.value)) return [];
  if (mode)
    return [
      found(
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
    doc.host ||
    isGenerated(doc) ||
    // That variable is newer than the change, and with no file that uses teams, nobody misses their panes.
    (settingAt(doc, 'env', VARIABLES.taskTools.name) &&
      !documents.some((other) => usesTeams(other) || usesTaskList(other))) ||
    [...documents, ...settingsFor(doc)].some((other) => other.role === 'live' && modeOf(other))
  )
    return [];
  const message =
    'Teammates no longer get panes unless a mode is set. "auto" brings them back, but overrides what each collaborator chose.';
  return [found(propertyRange(flag), 'stale', message, review(addPropertyAfter(doc, env, 'teammateMode', 'auto')))];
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
    return [found(value, 'error', INVALID, respell(value, mode, context))];
  });
}

/** Text that calls `auto` the default, in a sentence or section about the teammate mode. */
function oldDefaultFindings(doc: Document, context: Context): Draft[] {
  const isAboutModes = doc.kind === 'markdown' && /teammateMode|teammate-mode|in-process/.test(doc.text);
  return matchesOf(/(?<![\w-])auto(?![\w-])/gi, isAboutModes ? doc.text : '').flatMap((match) => {
    const outer = outerMentionAt(doc, rangeOf(match));
    const mention = outer && /^"?auto"?$/.test(tokenOf(outer).text) ? outer : mentionAt(doc, rangeOf(match));
    const block = mention?.sentence.passage.block;
    if (!mention || !block) return [];
    const around = surroundingsOf(mention);
    const isCalledDefault =
      fits(mention, "DEFAULT (!in-process !tmux !iterm2 !',' $any)* $it|$it '\"'? ('('|'—'|':'|BE)? THE? DEFAULT") ||
      (block.type === 'row' && mention.sentence.tokens.length === 1 && anySays(around, "'|' '('? DEFAULT"));
    const topic = [...around, ...sentencesOfBlock(doc, block.leadIn), ...sentencesOfBlock(doc, block.heading)];
    const isCorrect = anySays([mention.sentence], "in-process '('? (BE THE)? DEFAULT|DEFAULT ... in-process");
    const isOnTopic =
      anySays(topic, 'teammatemode|--teammate-mode|in-process|tmux') && !anySays(around, 'permission|defaultmode');
    if (!isCalledDefault || !isOnTopic || isCorrect) return [];
    const fix = rewrite(mention, RULES, { renamed: 'in-process' });
    // Another sentence may go on to say what that default does.
    const standsAlone = around.length === 1 && says(mention.sentence, 'teammatemode');
    return [foundInProse(mention, context, 'stale', OLD_DEFAULT, fix && !standsAlone ? atMostReview(fix) : fix)];
  });
}

export const teammateMode: Transform = {
  id: 'teammate-mode',
  release: '2.1.179',
  title: '`teammateMode` defaults to `in-process`, and an invalid value blocks start-up',
  explanation: `${MODES.map((mode) => `\`${mode}\``).join(', ')} are all valid and are left alone. The default moved from \`auto\` to \`in-process\`, so panes vanish for people who never set it: where a settings file turns teams on and none names a mode, \`"auto"\` is offered for review, since a project's value overrides each collaborator's own. Statements that the default is \`auto\` are corrected.

An invalid value, in settings or after \`--teammate-mode\`, is respelled: safe for \`TMUX\` or \`in_process\`, review for \`split-panes\`.`,
  example: { before: '"teammateMode": "in_process"', after: '"teammateMode": "in-process"' },
  triggers: ['teammateMode', 'teammate-mode', 'in-process', 'AGENT_TEAMS'],
  triggersAnywhere: ['--teammate-mode'],
  facts: [
    '`teammateMode` defaults to "in-process", with no panes. "auto" opens panes inside tmux or iTerm2, and has to be set. "tmux" and "iterm2" are valid too.',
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
