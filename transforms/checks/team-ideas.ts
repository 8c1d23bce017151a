// Parts of the old teams that a text can rely on without naming a removed tool.
import { lineAround } from '../../src/model/lines.js';
import { anyWordOf } from '../../src/prose/language.js';
import { says } from '../../src/prose/sentence.js';
import { groupedBy } from '../../src/support/grouped.js';
import { callAround } from '../../src/syntax/calls.js';
import { matchesInCode } from '../common/hook-input.js';
import { found, type Transform, textOf } from '../common/kit.js';
import {
  failingOnce,
  isInTeamWorkflow,
  isOrdered,
  isRuledOut,
  phrasesOf,
  sentenceTextOf,
  textAround,
} from '../common/orders.js';
import { TEAM_FACTS } from '../common/team-facts.js';

const DELEGATE_MODE =
  /delegat(?:e|ion)[`*"]{0,2}[ -]?(?:mode\b|モード|모드|模式)|(?:デリゲート|委任|委譲)モード|(?:위임|델리게이트) ?모드|委[派托]模式|modo (?:de )?delega\S+/gi;
const LEAD = /\blead|l[ií]der|リー[ドダ]|리[더드]|负责人|队长|主导|Shift ?\+ ?Tab/i;
const SWITCHES_ON =
  /\b(?:switch|use|enabl|enter|activ|turn|press|put|stay|remain|must|cambi|usa|entra)|有効|切り?替|使[う用っ]|入[るっ]|활성|전환|사용|切换|启用|进入/i;

export const leadDelegate: Transform = {
  id: 'lead-delegate',
  title: 'The lead has no delegate mode',
  explanation:
    'Delegate mode kept the lead from editing. Shift+Tab no longer offers it, so a text that relies on it restricts nothing. The first such order in a file that Claude reads fails the check.',
  example: {
    before: 'The lead must switch to delegate mode, then spawn teammates.',
    after: 'The lead must edit no file. It spawns teammates.',
  },
  triggers: [
    ['elegat', /^(?:e|ion)[`*"]*[ -]?(?:[Mm]ode|[^ -~])/],
    'odo deleg',
    'odo de deleg',
    'デリゲート',
    '委任モ',
    '委譲モ',
    '위임 모',
    '델리게이트',
    '委派模',
    '委托模',
  ],
  facts: [
    'There is no delegate mode. Where it kept the lead from working itself, say that the lead edits no file and only coordinates.',
  ],
  find: (doc, context) =>
    failingOnce(
      doc,
      context,
      phrasesOf(doc, DELEGATE_MODE).flatMap((phrase) => {
        // "Delegation mode" and its translations may be the author's own idea.
        const isOfLead = /^(?:delegate.m|デリ)/i.test(textOf(doc, phrase)) || LEAD.test(textAround(phrase));
        if (!isOfLead || isRuledOut(phrase) || !isInTeamWorkflow(doc, context)) return [];
        const isOrder = isOrdered(phrase) && SWITCHES_ON.test(sentenceTextOf(phrase));
        const message =
          'Delegate mode no longer exists, so nothing keeps the lead from editing. Tell the lead in words to only coordinate.';
        return found(phrase, isOrder ? 'silent' : 'stale', message);
      }),
    ),
};

/** In backticks, quotes or a call, the word is send-message's. */
const BROADCAST =
  /(?<![\w`"(./-])broadcast(?:s|ing)?(?![\w(-])|ブロードキャスト|브로드캐스트|[广廣]播|\bdif[uú]nd\S+|(?<=`)to: ?"\*"/gi;
const TO_TEAM =
  /\b(?:team|everyone|members|workers|agents|equipo|SendMessage)\b|チーム|全員|メンバー|팀|전원|团队|成员|所有/i;

export const teamBroadcast: Transform = {
  id: 'team-broadcast',
  title: 'A sentence asks for a broadcast to the team',
  explanation:
    'SendMessage reaches one agent. Asked in plain words, Claude may send one message to each, so only an order to send to `"*"` fails the check.',
  example: {
    before: 'Spawn three teammates, and broadcast the plan to the team.',
    after: 'Spawn three teammates, and send the plan to each.',
  },
  triggers: ['roadcast', 'ブロードキャスト', '브로드캐스트', '广播', '廣播', 'ifunde', 'ifundir', 'ifúnde', '`to: "*"'],
  facts: [TEAM_FACTS.messages],
  find: (doc, context) =>
    groupedBy(phrasesOf(doc, BROADCAST), ({ sentence }) => String(sentence.start)).flatMap(([phrase]) => {
      const text = sentenceTextOf(phrase);
      const isStar = /to: ?"\*"/.test(text);
      const isToTeam = isStar || TO_TEAM.test(text) || anyWordOf('TEAMMATE').test(text);
      const isElsewhere =
        callAround(doc, phrase.start) || /[`("]broadcast|SendMessage\(/.test(lineAround(doc, phrase.start));
      if (!isToTeam || isElsewhere || says(phrase.sentence, 'NOT|unsupported') || !isInTeamWorkflow(doc, context))
        return [];
      return found(
        phrase,
        isStar && isOrdered(phrase) ? 'error' : 'stale',
        'There is no broadcast any more. Send one message to each teammate.',
      );
    }),
};

/** E.g. `rm -rf ~/.claude/teams/*` or `find ~/.claude/tasks -delete`. With an age, `find` spares running teams. */
const SWEEP =
  /\b(?:rm(?= -\w*[rR])|find(?=.*(?:-delete|\brm ))(?!.*-[mac](?:time|min)))[^\n|;&`]{0,200}?(?:~|HOME\}?"?)\/\.claude\/(?:teams|tasks|\{teams,tasks\})(?:"?\/"?(?:session-)?\*?\/?)?(?![^\s`";)])/g;

export const teamSweep: Transform = {
  id: 'team-sweep',
  title: 'A command removes the folders of every team',
  explanation:
    'Each session now has its team from the start. Once its folder is gone, its spawns and messages fail, also in the other sessions that are running.',
  example: { before: 'Run `rm -rf ~/.claude/teams/*`, then stop.', after: 'Stop.' },
  triggers: [],
  triggersAnywhere: ['.claude/teams', '.claude/tasks', '.claude/{teams'],
  facts: [TEAM_FACTS.folders, TEAM_FACTS.stopping],
  find: (doc) =>
    (doc.kind === 'shell' && !doc.host
      ? matchesInCode(doc, SWEEP)
      : phrasesOf(doc, SWEEP).filter((phrase) => !isRuledOut(phrase))
    ).map((sweep) =>
      found(
        sweep,
        doc.role === 'live' ? 'silent' : 'stale',
        'This removes the team or the tasks of every running session. Drop it: Claude Code removes a team when its session ends.',
      ),
    ),
};
