import { rangeAt } from '../../../src/model/range.js';
import { anyWordOf } from '../../../src/prose/language.js';
import { leadInsOf } from '../../../src/prose/lead-in.js';
import {
  anySays,
  fits,
  type Mention,
  says,
  sentencesOfBlock,
  surroundingsOf,
  tokenOf,
} from '../../../src/prose/sentence.js';
import { isSaidGone, type Stance, stanceOf } from '../../../src/prose/stance.js';
import { type Call, callsOf, literalText } from '../../../src/syntax/calls.js';
import { headerOf } from '../../../src/syntax/outline.js';
import { type Document, oncePer, type Range } from '../../common/kit.js';
import { mentionsOf, SPAWNING } from '../../common/prose.js';
import { noteIn } from './note.js';

export type TeamTool = 'TeamCreate' | 'TeamDelete';

/** A place in Markdown that still counts on a team tool. */
export interface TeamUse extends Range {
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

const speaksOfTeams = oncePer(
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

const NAMES = /Team(?<![A-Za-z0-9$]Team)(?:Create|Delete|mate(?:Tool)?(?= ?[(:]))|spawnTeam(?<![A-Za-z0-9$].{9})/g;

function isInNote(doc: Document, offset: number): boolean {
  const note = noteIn(doc);
  return note !== undefined && note.start <= offset && offset < note.end;
}

const namesOf = oncePer((doc: Document): Mention[] => mentionsOf(doc, NAMES, ({ index }) => !isInNote(doc, index)));

const namesRelease = ({ sentence }: Mention): boolean =>
  sentence.tokens.some(({ kind, text }) => kind === 'number' && /^v?2\.1\.\d+$/.test(text));

/** "TeamCreate was removed", or "Since 2.1.178, do not call TeamCreate". "We used to call TeamCreate" says less. */
function isSaidRemoved(mention: Mention): boolean {
  if (isSaidGone(mention)) return !fits(mention, 'PAST');
  return fits(mention, 'IT ... BE ... ENDED') || (namesRelease(mention) && fits(mention, 'BAN'));
}

/** Whether the file itself says that the team tools are gone. Its author then chose each mention that is left. */
export const tellsOfRemoval = oncePer((doc: Document): boolean => namesOf(doc).some(isSaidRemoved));

const tellsOfChange = oncePer(
  (doc: Document): boolean => tellsOfRemoval(doc) || mentionsOf(doc, /team_name/g).some(isSaidRemoved),
);

/** "Words to avoid: TeamCreate" is about the word. */
function isBannedWord({ sentence }: Mention): boolean {
  const { doc, passage } = sentence;
  const header = passage.place === 'cell' && passage.block ? headerOf(passage.block) : undefined;
  const above = [header, header?.leadIn].flatMap((block) => sentencesOfBlock(doc, block));
  const labels = [sentence, ...above, ...leadInsOf(doc, passage)];
  return anySays(labels, 'WORDING') && anySays(labels, 'NOT');
}

/** A mention that is right as it stands: "there is no TeamDelete step, as cleanup is automatic". */
export function isDeliberate(doc: Document, mention: Mention, stance: Stance): boolean {
  if (stance === 'history' || isBannedWord(mention)) return true;
  const around = surroundingsOf(mention);
  if (stance === 'ban' && anySays(around, 'AUTOMATIC') && fits(mention, 'NO_NEED')) return true;
  if (!tellsOfChange(doc)) return false;
  return stance === 'ban' || namesRelease(mention) || anySays(around, 'ENDED') || fits(mention, 'NOT $any* $it');
}

/** The tool that a name with no call stands for. In an example, `spawnTeam` may be the author's own function. */
function toolNamedBy(doc: Document, mention: Mention): TeamTool | undefined {
  const { name } = tokenOf(mention);
  const isOwnFunction = name === 'spawnTeam' && (mention.sentence.passage.fence || !doc.text.includes('Teammate'));
  return isOwnFunction ? undefined : TOOLS.get(name);
}

function useAt(doc: Document, mention: Mention, calls: readonly Call[]): TeamUse[] {
  const around = rangeAt(calls, mention.start);
  const call = around?.start === mention.start ? around : undefined;
  const tool = call ? toolOf(doc, call) : toolNamedBy(doc, mention);
  const isProbe = /select:[\w,]*$/.test(doc.text.slice(Math.max(0, mention.start - 100), mention.start));
  const isOperation = !call && around?.tool.startsWith('Teammate');
  if (!tool || isProbe || isOperation || isAuthorsOwn(doc, mention, call)) return [];
  const stance = stanceOf(mention);
  const end = call?.closed ? call.end : mention.end;
  return isDeliberate(doc, mention, stance) ? [] : [{ start: mention.start, end, tool, stance, mention, call }];
}

export const teamUsesOf = oncePer((doc: Document): TeamUse[] => {
  const calls = callsOf(doc).filter((call) => toolOf(doc, call));
  const named = namesOf(doc).flatMap((mention) => useAt(doc, mention, calls));
  const unnamed = calls
    .filter((call) => !call.name)
    .map(
      (call): TeamUse => ({
        start: call.start,
        end: call.end,
        tool: toolOf(doc, call) as TeamTool,
        stance: 'order',
        call,
      }),
    );
  return [...named, ...unnamed].sort((a, b) => a.start - b.start);
});
