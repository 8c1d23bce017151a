import type { Document } from '../model/document.js';
import { lineIndexAt, lineText, neighbourLine, textAfter, textBefore } from '../model/lines.js';
import { matchesOf, type Range, rangeOf } from '../model/range.js';
import { oncePer } from '../support/once.js';
import { type Call, callsOf, literalText } from '../syntax/calls.js';
import { FENCE_LINE } from '../syntax/fences.js';
import { inFrontmatter } from '../syntax/frontmatter.js';
import { isListedAt } from '../syntax/tool-lists.js';
import { shows } from './language.js';
import type { Step, TeamTool } from './packs/pack.js';
import { type Sentence, says, sentenceAround, withMarkup } from './sentence.js';
import { isAlreadyRight, isRuledOut } from './stance.js';

/** A place in Markdown that still counts on TeamCreate or TeamDelete. */
export interface TeamMention extends Range {
  readonly tool: TeamTool;
  readonly call?: Call;
  readonly sentence: Sentence;
  /** `check`: a test or a fallback. `ban`: says not to use it. `use`: anything else. */
  readonly stance: 'use' | 'check' | 'ban';
}

const NAME = /(?<![A-Za-z0-9$]|\w_|\w\.)(?:Team(?:Create|Delete)|spawnTeam)(?![A-Za-z0-9]|_\w|\.\w|-[a-z]+[\]/.])/g;
const TEAM_WORDS =
  /[Tt]eammate|SendMessage|[Ss]ub-?agent|[Aa]gent[ -][Tt]eam|AGENT_TEAMS|\b[Ss]pawn|\b(?:Agent|Task)(?:\(|`? [Tt]ool)|TeamCreate\(\W*team_name|チームメイト|エージェント|에이전트|팀원|队友|隊友|智能体|代理/;
const APPLICATION_WORDS =
  /\b(?:schemas?|[Pp]ydantic|endpoints?|mutations?|DTOs?|class Team|BaseModel|SQLModel|serializers?|GraphQL|FastAPI|request body|data models?)\b|Team(?:Update|Read|Public|Base|Response)/;
const DECLARED_BEFORE =
  /\b(?:class|interface|type|struct|def|func|function|import|new|extends|mutation)\s+[`{]?$|\bimport\b[\w\s,{]*$/;
const DECLARED_AFTER =
  /^(?:\((?:BaseModel|SQLModel|\w*Base|\w*Schema|name=|\*\*)|[`*]* (?:schema|class|model|mutation|type|struct|DTO|component|event|permission|handler|endpoint)\b)/;

/** `TeamCreate` is also the usual name of a request schema. */
const speaksOfOwnTeams = oncePer(
  (doc: Document): boolean => !TEAM_WORDS.test(doc.text) && APPLICATION_WORDS.test(doc.text),
);

const namesTeammateTool = oncePer((doc: Document): boolean => doc.text.includes('Teammate'));

function isApplicationName(doc: Document, name: Range): boolean {
  const [before, after] = [textBefore(doc, name.start), textAfter(doc, name.end)];
  const line = before + after;
  if (
    DECLARED_BEFORE.test(before) ||
    DECLARED_AFTER.test(after) ||
    (/\w: $/.test(before) && /^[,)]/.test(after) && /\(\w+: /.test(before))
  )
    return true;
  return speaksOfOwnTeams(doc) || (APPLICATION_WORDS.test(line) && !TEAM_WORDS.test(line));
}

function toolOfCall(doc: Document, call: Call): TeamTool | undefined {
  const name = call.tool.startsWith('Teammate') ? literalText(doc, call, 'operation') : call.tool;
  if (name === 'TeamCreate' || name === 'spawnTeam') return 'create';
  return name === 'TeamDelete' || name === 'cleanup' ? 'delete' : undefined;
}

/** "Available" in languages that have no pack. */
const AVAILABLE = /disponib|disponív|verfügbar|vorhanden|beschikbaar|доступ|tersedia|khả dụng/i;

function stanceOf(sentence: Sentence, tool: TeamTool): TeamMention['stance'] {
  const { pack, before, after } = sentence;
  const isCondition =
    /\b(?:if|unless|whether)\b[^,;:()]{0,40}$/i.test(before) &&
    !/\b(?:call|use|run|via|with|using|before|after|then)(?:ing|s)?(?: the)? $/i.test(before);
  const isTried = /\b(?:try|attempt)(?: to (?:call|use))?(?: the)? $/i.test(before);
  if (tool === 'create' && (isCondition || isTried || /\b(?:requires|needs) the $/i.test(before))) return 'check';
  const near = `${before.slice(-80)} TeamCreate${after.slice(0, 80)}`;
  if (shows(pack, 'availability', near) || AVAILABLE.test(near) || /^ (?:failure|error)s?\b/.test(after))
    return 'check';
  if (/\b(?:if|when|unless|whether|should|try)\b[^,;:]*$/i.test(before) && shows(pack, 'failure', after.slice(0, 60)))
    return 'check';
  if (/[^ -~]/.test(after) && shows(pack, 'failure', after.slice(0, 20)) && says(sentence, 'condition')) return 'check';
  return isRuledOut(sentence) && !says(sentence, 'condition') ? 'ban' : 'use';
}

export const teamMentionsOf = oncePer((doc: Document): TeamMention[] => {
  if (doc.kind !== 'markdown') return [];
  const calls = callsOf(doc).flatMap((call) => {
    const tool = toolOfCall(doc, call);
    return tool ? [{ tool, call, start: call.start, end: call.closed ? call.end : (call.name ?? call).end }] : [];
  });
  const starts = new Set(calls.map((found) => found.start));
  const names = matchesOf(NAME, doc.text)
    .filter(
      ({ index, 0: name }) =>
        !starts.has(index) &&
        !isListedAt(doc, index) &&
        !/select:[\w,]*$/.test(textBefore(doc, index)) &&
        (name !== 'spawnTeam' || (doc.text[index - 1] === '`' && namesTeammateTool(doc))),
    )
    .map((match) => ({ tool: (match[0] === 'TeamDelete' ? 'delete' : 'create') as TeamTool, ...rangeOf(match) }));
  return [...calls, ...names]
    .filter((found) => !isApplicationName(doc, { start: found.start, end: found.start + 'TeamCreate'.length }))
    .map((found) => ({ sentence: sentenceAround(doc, withMarkup(doc, found)), ...found }))
    .filter(
      ({ sentence, start }) =>
        !isAlreadyRight(sentence) && !(inFrontmatter(doc, start) && /^\s*#/.test(textBefore(doc, start))),
    )
    .map((found) => ({ stance: stanceOf(found.sentence, found.tool), ...found }))
    .sort((a, b) => a.start - b.start);
});

const LINES_BACK = 14;

/** Whether the teammates have been asked to stop by the time a TeamDelete is reached. */
function followsShutdown({ sentence, start }: TeamMention): boolean {
  const { doc, pack } = sentence;
  const ordersShutdown = (text: string): boolean =>
    shows(pack, 'shutdown', text) &&
    !/\b(?:no|not|never|without|receives?|respond to|on)\b[\w\s`]{0,20}shut|(?:shutdown|終了依頼)\S{0,12}\s?(?:不要|불필요)/i.test(
      text,
    );
  if (ordersShutdown(doc.text.slice(sentence.block.start, start))) return true;
  const index = lineIndexAt(doc, start);
  let headings = 0;
  for (let above = index - 1; above >= Math.max(0, index - LINES_BACK) && headings < 2; above--) {
    const line = lineText(doc, above);
    const isHeading = /^#{2,6} /.test(line);
    if (isHeading) headings++;
    // A title such as "Shutdown" names the step; it does not carry it out.
    const isTitle = isHeading || /^\W*\*\*[^*]*\*\*\W*$/.test(line);
    if (/TeamCreate|^---/.test(line)) return false;
    if (!isTitle && !line.includes('TeamDelete') && ordersShutdown(line)) return true;
  }
  return /\b(?:after|once)\b/i.test(sentence.after) && ordersShutdown(sentence.after);
}

export const stepOf = (mention: TeamMention): Step => {
  if (mention.tool === 'create') return 'spawn';
  return followsShutdown(mention) ? 'cleanup' : 'shutdown';
};

/** The next sentence of the paragraph; else the next line, looking past the end of a fence. */
function textAfterMention({ sentence }: TeamMention): { text: string; sameBlock: boolean } {
  const { doc, block } = sentence;
  const rest = doc.text.slice(sentence.end, block.end).replace(/^[\s.。*]+/, '');
  const below = neighbourLine(doc, lineIndexAt(doc, block.end), 1) ?? -1;
  const next = FENCE_LINE.test(lineText(doc, below)) ? (neighbourLine(doc, below, 1) ?? -1) : below;
  return {
    text: (rest || lineText(doc, next).replace(/^[\s>*#/-]*(?:\w{1,2}\. )?/, '')).slice(0, 40),
    sameBlock: rest !== '',
  };
}

/** Whether what comes next counts on the call, or on its failing. */
export function isLeanedOn(mention: TeamMention): boolean {
  const { pack } = mention.sentence;
  const { text, sameBlock } = textAfterMention(mention);
  return (
    (sameBlock && shows(pack, 'refersBack', text)) ||
    (shows(pack, 'failure', text) && /^\W*(?:on|if|when|retry|catch|except)\b|場合|경우|如果|若/i.test(text))
  );
}

/** Whether the call is shown together with its reply, which would be left without it. */
export const showsReply = (mention: TeamMention): boolean =>
  /^\W*(?:Response|Returns?|Result|Output)\W*$/.test(textAfterMention(mention).text);
