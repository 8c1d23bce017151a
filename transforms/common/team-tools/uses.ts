import { isRelease } from '../../../src/catalogue/releases.js';
import { rangeAt } from '../../../src/model/range.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import { anySays, fits, type Mention, says, sentencesOfBlock, surroundingsOf } from '../../../src/prose/sentence.js';
import { isSaidGone, type Stance, stanceOf } from '../../../src/prose/stance.js';
import { type Call, callsOf, literalText } from '../../../src/syntax/calls.js';
import { headerOf } from '../../../src/syntax/outline.js';
import { type Document, oncePer, type Range } from '../kit.js';
import { mentionsOf, SPAWNING } from '../prose.js';

export type TeamTool = 'TeamCreate' | 'TeamDelete';

/** A place in Markdown that still counts on a team tool. */
export interface Use extends Range {
  readonly tool: TeamTool;
  readonly stance: Stance;
  /** Absent for arguments whose tool is named in the sentence above them. */
  readonly mention?: Mention;
  readonly call?: Call;
}

/** The older Teammate tool did both jobs, as operations. */
const TOOLS = new Map<string | undefined, TeamTool>([
  ['TeamCreate', 'TeamCreate'],
  ['spawnTeam', 'TeamCreate'],
  ['TeamDelete', 'TeamDelete'],
  ['cleanup', 'TeamDelete'],
]);

const toolOf = (doc: Document, call: Call): TeamTool | undefined =>
  TOOLS.get(call.tool.startsWith('Teammate') ? literalText(doc, call, 'operation') : call.tool);

export const speaksOfTeams = oncePer(
  (doc: Document): boolean =>
    /SendMessage|AGENT_TEAMS|subagent_type|\b(?:Agent|Task)\(|TeamCreate\(\W*team_name/.test(doc.text) ||
    ['SUBAGENT', 'TEAMMATE'].some((words) => anyWordOf(words).test(doc.text)),
);

const isAboutApplication = oncePer(
  ({ text }: Document): boolean =>
    /\bTeam(?:Update|Read|Public|Base|Response)\b/.test(text) || anyWordOf('APPLICATION').test(text),
);

/** `TeamCreate` is also the usual name of a request schema, as in `def add(team: TeamCreate)`. */
function isAuthorsOwn(doc: Document, mention: Mention, call: Call | undefined): boolean {
  const { sentence } = mention;
  const line = doc.text.slice(Math.max(0, mention.start - 40), mention.end + 12);
  if (fits(mention, 'DECLARED') || /[(,] ?\w+: Team\w+[,)]|Team\w+\((?:\w*(?:Base|Model|Schema)|name=|\*\*)/.test(line))
    return true;
  if (!speaksOfTeams(doc) && !call?.args.length && isAboutApplication(doc)) return true;
  return says(sentence, 'APPLICATION') && !says(sentence, SPAWNING);
}

const namesOf = oncePer((doc: Document): Mention[] =>
  mentionsOf(doc, /Team(?<![A-Za-z0-9$]Team)(?:Create|Delete|mate(?:Tool)?(?= ?[(:]))|spawnTeam(?<![A-Za-z0-9$].{9})/g),
);

/** Whether the file itself says that the team tools are gone. Its author then chose each mention that is left. */
const knowsRemoval = oncePer((doc: Document): boolean =>
  [...namesOf(doc), ...mentionsOf(doc, /team_name/g)].some(
    (mention) => fits(mention, 'IT ... BE ... ENDED') || isKnowing(mention),
  ),
);

const hasRelease = ({ sentence }: Mention): boolean =>
  sentence.tokens.some(
    ({ kind, text }) => kind === 'number' && isRelease(text.replace('v', '')) && /2\.1\./.test(text),
  );

const isKnowing = (mention: Mention): boolean =>
  isSaidGone(mention) ? !fits(mention, 'PAST') : hasRelease(mention) && fits(mention, 'BAN');

/** A mention that is right as it stands: "there is no TeamDelete step, as cleanup is automatic". */
export function isDeliberate(doc: Document, mention: Mention, stance: Stance): boolean {
  const { passage } = mention.sentence;
  const around = surroundingsOf(mention);
  if (stance === 'history') return true;
  const header = passage.place === 'cell' && passage.block ? headerOf(passage.block) : undefined;
  const above = [header, header?.leadIn].flatMap((block) => sentencesOfBlock(doc, block));
  const labels = [mention.sentence, ...above, ...leadInsOf(doc, passage)];
  if (anySays(labels, 'WORDING') && anySays(labels, 'NOT')) return true;
  if (stance === 'ban' && anySays(around, 'AUTOMATIC') && fits(mention, 'NO_NEED')) return true;
  return (
    knowsRemoval(doc) &&
    (stance === 'ban' || hasRelease(mention) || anySays(around, 'ENDED') || fits(mention, 'NOT $any* $it'))
  );
}

export const usesOf = oncePer((doc: Document): Use[] => {
  const calls = callsOf(doc).filter((call) => toolOf(doc, call));
  const callsByStart = new Map(calls.map((call) => [call.start, call]));
  const hasTeammateTool = doc.text.includes('Teammate');
  const named = namesOf(doc).flatMap((mention): Use[] => {
    const call = callsByStart.get(mention.start);
    const name = mention.sentence.tokens[mention.index]?.name;
    const isOperation = name === 'spawnTeam' && (mention.sentence.passage.fence || !hasTeammateTool);
    const tool = call ? toolOf(doc, call) : isOperation ? undefined : TOOLS.get(name);
    const isProbe = /select:[\w,]*$/.test(doc.text.slice(Math.max(0, mention.start - 100), mention.start));
    const isInOwnCall = !call && rangeAt(calls, mention.start)?.tool.startsWith('Teammate');
    if (!tool || isProbe || isInOwnCall || isAuthorsOwn(doc, mention, call)) return [];
    const stance = stanceOf(mention);
    const end = call?.closed ? call.end : mention.end;
    return isDeliberate(doc, mention, stance) ? [] : [{ start: mention.start, end, tool, stance, mention, call }];
  });
  const unnamed = calls
    .filter((call) => !call.name)
    .map(
      (call): Use => ({ start: call.start, end: call.end, tool: toolOf(doc, call) as TeamTool, stance: 'order', call }),
    );
  return [...named, ...unnamed].sort((a, b) => a.start - b.start);
});
