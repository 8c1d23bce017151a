import { removeLines } from '../../../src/model/edit.js';
import { inRegister } from '../../../src/prose/language.js';
import { type Mention, type Sentence, says, sentencesIn } from '../../../src/prose/sentence.js';
import { type Block, blockAfter, isNumbered } from '../../../src/syntax/outline.js';
import { type Edit, type Fix, MANUAL, replace, safeIf, textOf } from '../../common/kit.js';

/** By language: words about the cap, none of which can carry another instruction, and the statement that there is none. */
const WORDS: Readonly<Record<string, { cap: string; noCap: string }>> = {
  english: {
    cap: 'THE|no more than|hard|in|of|to|at|is|are|has|can|may|be|by|default|there|allows|raised|raise it|with|via|and|then|(beyond|past|above|after|exceeding) (that|this|it)|you get|gives|returns|fails with',
    noCap: 'There is no total cap on subagents per session (the concurrency and depth limits still apply)',
  },
  japanese: {
    cap: 'あたり|数|しか|できない|できる|できません|引き上げられる|エラー|になる|になります|すると|る|です|は|の|で|を|が|に|と',
    noCap: 'セッション合計の起動数に上限は{ない|ありません}（同時実行数と深さの上限は{残る|残ります}）',
  },
  korean: {
    cap: '당|은|는|이|가|을|를|의|하면|시|오류|가능|할 수 있다|할 수 있습니다|이다|입니다|발생|한다|합니다',
    noCap: '세션당 서브에이전트 총 개수에는 상한이 {없다|없습니다} (동시 실행 수와 깊이 제한은 그대로)',
  },
  chinese: {
    cap: '每|个|個|为|為|是|的|可|可以|能|只能|数|數|共|后|後|会|會|报错|報錯',
    noCap:
      '{每个会话的子代理总数没有上限（并发数和嵌套深度的限制仍然有效）|每個會話的子代理總數沒有上限（並發數和巢狀深度的限制仍然有效）}',
  },
};

const IN_EVERY_LANGUAGE =
  "200|1|LIMIT|TOTAL|COUNTER|SPAWN|SUBAGENT|agents|claude_code_max_subagents_per_session|Subagent spawn limit reached|Claude Code|'('|')'|'/'|':'|';'|','|'—'";

/** Without one of these, the limit may be the author's own budget. */
const NAMES_THE_CAP = /MAX_SUBAGENTS_PER_SESSION|Subagent spawn limit|Claude Code/;

const ERROR_AS_ONE_TOKEN = /^subagent spawn limit/;

function statesOnlyCap(sentence: Sentence): boolean {
  const words = WORDS[sentence.language.id];
  const tokens = sentence.tokens.filter(({ text }) => !ERROR_AS_ONE_TOKEN.test(text));
  return (
    words !== undefined && says({ ...sentence, tokens, answers: new Map() }, `^ (${IN_EVERY_LANGUAGE}|${words.cap})* $`)
  );
}

/** The paragraph or item of a mention, if all of it states the cap. */
function statementAround({ sentence: { doc, passage } }: Mention): Block | undefined {
  const { block, place } = passage;
  const isWhole = block && place === 'text' && sentencesIn(doc, passage).every(statesOnlyCap);
  return isWhole && blockAfter(doc, block)?.parent !== block ? block : undefined;
}

function noCapEdit({ sentence: { doc, language } }: Mention, block: Block): Edit {
  const stop = /[.。]$/.exec(textOf(doc, block).trimEnd())?.[0] ?? '';
  return replace(block, inRegister(doc, language, WORDS[language.id]?.noCap ?? '') + stop);
}

/** For each statement of the cap, the one that there is none. Of several bullets in a list, the first says it for all. */
export function statementFixes(mentions: readonly Mention[]): (mention: Mention) => Fix {
  const lists = new Map<Block | undefined, Map<Block, Mention>>();
  const listOf = (block: Block): Block | undefined =>
    block.type === 'item' && !isNumbered(block) ? block.leadIn : block;
  for (const mention of mentions) {
    const block = statementAround(mention);
    if (block) lists.set(listOf(block), (lists.get(listOf(block)) ?? new Map()).set(block, mention));
  }
  const fixes = new Map<Block | undefined, Fix>();
  for (const statements of lists.values()) {
    const edits = [...statements].map(([block, mention], index) =>
      index === 0 ? noCapEdit(mention, block) : removeLines(mention.sentence.doc, block),
    );
    const namesTheCap = [...statements].every(([block, { sentence }]) =>
      NAMES_THE_CAP.test(textOf(sentence.doc, block)),
    );
    const fix = safeIf(namesTheCap, ...edits);
    for (const block of statements.keys()) fixes.set(block, fix);
  }
  return ({ sentence }) => fixes.get(sentence.passage.block) ?? MANUAL;
}
