import { MODEL_ALIASES } from '../../../src/catalogue/models.js';
import { AGENT_PARAMETERS } from '../../../src/catalogue/tools.js';
import { lineAt } from '../../../src/model/lines.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { listAround, rewriteList } from '../../../src/prose/lists.js';
import { capitalised, type RuleSet, rewrite } from '../../../src/prose/rule.js';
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
import { blockAt, cellsOf, fenceAt } from '../../../src/syntax/outline.js';
import {
  type Context,
  type Document,
  type Fix,
  MANUAL,
  matchesOf,
  oncePer,
  rangeOf,
  safeIf,
  textOf,
} from '../../common/kit.js';
import { mayBeAboutSpawns, SPAWN_TOOL } from '../../common/prose.js';
import type { Override } from './judge.js';

const RULES = import.meta.glob<RuleSet>('./*.rules.ts', { eager: true, import: 'default' });

const SPELLINGS = MODEL_ALIASES.flatMap((alias) => [alias, capitalised(alias), alias.toUpperCase()]);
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

/** Beside other arguments, the entry goes. */
function listFix(doc: Document, mention: Mention, isSafe: boolean): Fix | undefined {
  const list = tokenOf(mention).name === 'model' ? listAround(mention, () => false) : undefined;
  const edit = list?.items.every(({ name = '' }) => name === 'team_name' || AGENT_PARAMETERS.includes(name))
    ? rewriteList(list, (item) => (item.name === 'model' ? '' : textOf(doc, item)))
    : undefined;
  return edit && safeIf(isSafe, edit);
}

function inSentences(doc: Document, context: Context): Override[] {
  return aliasesInProse(doc).flatMap((match): Override[] => {
    const block = blockAt(doc, match.index);
    const isNearSpawn = block && block.type !== 'row' && block.type !== 'heading' && mayBeAboutSpawns(doc, match.index);
    const mention = isNearSpawn ? outerMentionAt(doc, rangeOf(match)) : undefined;
    if (!mention) return [];
    const token = tokenOf(mention);
    const isArgument = token.name === 'model' && token.value === match[0];
    const around = surroundingsOf(mention);
    const isOfSpawn = says(mention.sentence, SPAWNS) || (says(mention.sentence, 'MODEL') && anySays(around, SPAWNS));
    const isNamed = isArgument || (token.text === match[0].toLowerCase() && fits(mention, 'ON_MODEL'));
    if (
      !isOfSpawn ||
      !isNamed ||
      stanceOf(mention) !== 'order' ||
      says(mention.sentence, 'DEFAULT|frontmatter') ||
      fits(mention, 'NOT $any* $it')
    )
      return [];
    function drop(isSafe: boolean): Fix {
      const rewritten = rewrite(mention as Mention, RULES);
      return listFix(doc, mention as Mention, isSafe) ?? (rewritten ? safeIf(isSafe, ...rewritten.edits) : MANUAL);
    }
    // A sentence is itself the text that asks for the model.
    return [
      {
        start: token.start,
        end: token.end,
        model: match[0].toLowerCase(),
        type: typeIn(doc, around, context),
        isAskedFor: () => true,
        drop,
      },
    ];
  });
}

/** A table with one row for each spawn. Its column goes as a whole, and only when every model is to go. */
function inTables(doc: Document, { stripModels }: Context): Override[] {
  return tablesOf(doc).flatMap((table) => {
    const [column, typeColumn] = [
      table.columns.findIndex((name) => new RegExp(`^(?:${anyWordOf('MODEL').source})$`).test(name)),
      table.columns.indexOf('subagent_type'),
    ];
    if (column < 0 || (typeColumn < 0 && !anySays(sentencesOfBlock(doc, table.header.leadIn), SPAWNS))) return [];
    const rows = table.rows.map((row) => cellsOf(doc, row));
    const isLiteral = rows.every(
      (cells) => cells[column] && MODEL_ALIASES.includes(plainCell(doc, cells[column]).toLowerCase()),
    );
    const edits = stripModels && isLiteral ? removeColumn(doc, table, column) : undefined;
    const fix = edits ? safeIf(true, ...edits) : MANUAL;
    return rows.flatMap((cells) => {
      const [cell, type] = [cells[column], cells[typeColumn]];
      const model = cell && plainCell(doc, cell).toLowerCase();
      return cell && model && MODEL_ALIASES.includes(model)
        ? [{ ...cell, model, type: type && plainCell(doc, type), isAskedFor: () => true, drop: () => fix }]
        : [];
    });
  });
}

export const proseOverrides = (doc: Document, context: Context): Override[] =>
  aliasesInProse(doc).length > 0 ? [...inSentences(doc, context), ...inTables(doc, context)] : [];
