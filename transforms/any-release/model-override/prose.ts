import { MODEL_ALIASES } from '../../../src/catalogue/models.js';
import { AGENT_PARAMETERS } from '../../../src/catalogue/tools.js';
import { lineAt } from '../../../src/model/lines.js';
import { wordsOf } from '../../../src/prose/language.js';
import { listAround, withoutEntry } from '../../../src/prose/lists.js';
import {
  anySays,
  fits,
  type Mention,
  outerMentionAt,
  type Sentence,
  says,
  sentencesOfBlock,
  surroundingsOf,
  tokenOf,
} from '../../../src/prose/sentence.js';
import { stanceOf } from '../../../src/prose/stance.js';
import { plainCell, removeColumn, tablesOf } from '../../../src/prose/tables.js';
import { type Call, callAround } from '../../../src/syntax/calls.js';
import { inFrontmatter } from '../../../src/syntax/frontmatter.js';
import { blockAt, cellsOf, fenceAt, isProse } from '../../../src/syntax/outline.js';
import {
  type Context,
  type Document,
  type Edit,
  type Fix,
  MANUAL,
  matchesOf,
  oncePer,
  rangeOf,
  replace,
  safeIf,
} from '../../common/kit.js';
import { mayBeAboutSpawns, SPAWN_TOOL } from '../../common/prose.js';
import type { Override } from './judge.js';

export const SPELLINGS = MODEL_ALIASES.flatMap((alias) => [alias, alias.replace(/^./, (first) => first.toUpperCase())]);
const ALIAS = new RegExp(`(?:${SPELLINGS.join('|')})(?![\\w/-])`, 'g');
const SPAWNS = `SPAWN|subagent_type|${SPAWN_TOOL} (TOOL|BY)`;

/** The models that a file's sentences name, outside its calls and examples. */
const aliasesInProse = oncePer((doc: Document): RegExpExecArray[] =>
  matchesOf(ALIAS, doc.text).filter(
    ({ index }) =>
      !/[\w./-]/.test(doc.text[index - 1] ?? '') &&
      !inFrontmatter(doc, index) &&
      !fenceAt(doc, index) &&
      !callAround(doc, index),
  ),
);

const modelsInProse = oncePer((doc: Document) => new Set(aliasesInProse(doc).map(([alias]) => alias.toLowerCase())));

/** Whether the call's own comments or the file's sentences name the model: "Ask Opus for a second opinion:". */
export function isAskedFor(doc: Document, call: Call, family: string): boolean {
  const from = Math.max(blockAt(doc, call.start)?.start ?? 0, call.start - 300);
  const comments = doc.text.slice(from, lineAt(doc, call.end).end).match(/(?:^|\s)(?:#|\/\/) .*/gm) ?? [];
  const isExplained = anySays(sentencesOfBlock(doc, blockAt(doc, call.start)?.leadIn).slice(-1), "MODEL $any* ':' $");
  return modelsInProse(doc).has(family) || isExplained || comments.some((text) => text.toLowerCase().includes(family));
}

/** The agent that the sentences name: by `subagent_type`, or by a word that is a definition's name. */
function typeIn(doc: Document, sentences: readonly Sentence[], { project }: Context): string | undefined {
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  const names = new Set(project.agentsFor(doc).map(({ file }) => /([\w-]+)\.md$/.exec(file)?.[1]));
  return (
    tokens.find(({ name }) => name === 'subagent_type')?.value ?? tokens.find(({ name }) => names.has(name ?? ''))?.name
  );
}

/** `model: "opus"` goes from a list of arguments, or with its "with" from the end of a sentence. */
function argumentRemoval(mention: Mention): Edit | undefined {
  const token = tokenOf(mention);
  if (token.name !== 'model') return undefined;
  const list = listAround(mention, () => false);
  if (list?.items.every(({ name = '' }) => name === 'team_name' || AGENT_PARAMETERS.includes(name)))
    return withoutEntry(list, token);
  const lastKept = mention.sentence.tokens[mention.index - 2];
  return lastKept && fits(mention, 'SPAWN ... (with|using) $it $')
    ? replace({ start: lastKept.end, end: token.end }, '')
    : undefined;
}

function choosesModel(mention: Mention, alias: string): boolean {
  const { sentence } = mention;
  const token = tokenOf(mention);
  const isNamed = token.name === 'model' ? token.value === alias : token.text === alias && fits(mention, 'ON_MODEL');
  const isOfSpawn = says(sentence, SPAWNS) || (says(sentence, 'MODEL') && anySays(surroundingsOf(mention), SPAWNS));
  if (!isNamed || !isOfSpawn || stanceOf(mention) !== 'order') return false;
  return !says(sentence, 'DEFAULT|frontmatter') && !fits(mention, 'NOT $any* $it');
}

function inSentences(doc: Document, context: Context): Override[] {
  return aliasesInProse(doc).flatMap((match): Override[] => {
    const model = match[0].toLowerCase();
    const isNearSpawn = isProse(blockAt(doc, match.index)) && mayBeAboutSpawns(doc, match.index);
    const mention = isNearSpawn ? outerMentionAt(doc, rangeOf(match)) : undefined;
    if (!mention || !choosesModel(mention, model)) return [];
    const { start, end } = tokenOf(mention);
    const edit = argumentRemoval(mention);
    const drop = (isSafe: boolean): Fix => (edit ? safeIf(isSafe, edit) : MANUAL);
    // A sentence is itself the text that asks for the model.
    return [{ start, end, model, type: typeIn(doc, surroundingsOf(mention), context), isAskedFor: () => true, drop }];
  });
}

/** A table with one row for each spawn. Its column goes as a whole, and only when every model is to go. */
function inTables(doc: Document, { stripModels }: Context): Override[] {
  return tablesOf(doc).flatMap((table) => {
    const column = table.columns.findIndex((name) => wordsOf('MODEL').includes(name));
    const typeColumn = table.columns.indexOf('subagent_type');
    if (column < 0 || (typeColumn < 0 && !anySays(sentencesOfBlock(doc, table.header.leadIn), SPAWNS))) return [];
    const rows = table.rows.map((row) => cellsOf(doc, row));
    const isLiteral = rows.every(
      (cells) => cells[column] && MODEL_ALIASES.includes(plainCell(doc, cells[column]).toLowerCase()),
    );
    const edits = stripModels && isLiteral ? removeColumn(doc, table, column) : undefined;
    const fix = edits ? safeIf(true, ...edits) : MANUAL;
    return rows.flatMap((cells) => {
      const cell = cells[column];
      const type = cells[typeColumn];
      const model = cell && plainCell(doc, cell).toLowerCase();
      return cell && model && MODEL_ALIASES.includes(model)
        ? [{ ...cell, model, type: type && plainCell(doc, type), isAskedFor: () => true, drop: () => fix }]
        : [];
    });
  });
}

export const proseOverrides = (doc: Document, context: Context): Override[] =>
  aliasesInProse(doc).length > 0 ? [...inSentences(doc, context), ...inTables(doc, context)] : [];
