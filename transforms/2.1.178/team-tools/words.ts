import { inRegister } from '../../../src/prose/language.js';
import { type Sentence, says } from '../../../src/prose/sentence.js';
import type { TeamTool } from './uses.js';

/** Patterns for a step about the team, and the sentences that take the place of TeamDelete. */
interface TeamWords extends Record<TeamTool, string> {
  readonly team: string;
  /** Words that add nothing to such a step. */
  readonly filler: string;
  readonly shutDown: string;
  readonly clearTasks: string;
  readonly both: string;
  readonly stop: string;
}

const ENGLISH: TeamWords = {
  TeamCreate: 'create|creates|created|creation|set up|sets up|setup|initialize|initializes|initialise|form|establish',
  TeamDelete:
    'delete|deletes|deletion|remove|removes|cleanup|clean up|cleans up|disband|dissolve|tear down|teardown|release|resources|directories|directory|config',
  team: 'team',
  filler:
    "THE|USE|USING|TOOL|FIRST|await|to|new|agent|only|called|step|phase|Claude Code's|teammate tool|when (work is)? (done|complete) '|'|THE !NOT $word team|(with|and) THE? shared task list|PARAMETERS|and? THE? (team_name|name|named|called|description) (':'|'=')? ($code|$value)?|team_name (':'|'=') $word",
  shutDown: 'Send each remaining teammate a shutdown request',
  clearTasks: 'Clear the task list: set each task to `deleted` with `TaskUpdate`',
  both: 'Send each remaining teammate a shutdown request, then set each task to `deleted` with `TaskUpdate`',
  stop: '.',
};

const WORDS: Readonly<Record<string, TeamWords>> = {
  english: ENGLISH,
  japanese: {
    TeamCreate: '作成|作る|作ります|立ち上げる|立ち上げます|初期化|結成',
    TeamDelete: '削除|解散|クリーンアップ|片付ける|片付けます|後片付け|リソース',
    team: 'チーム',
    filler: 'BY|DO|CALL|を|の|新しい|エージェント|という|名前|名|ステップ|手順|フェーズ',
    shutDown: '残っているチームメイトに終了を依頼{する|します}',
    clearTasks: '`TaskUpdate` で各タスクを `deleted` にして、タスクリストを空に{する|します}',
    both: '残っているチームメイトに終了を依頼し、`TaskUpdate` で各タスクを `deleted` に{する|します}',
    stop: '。',
  },
  korean: {
    TeamCreate: '생성|구성|만든다|만듭니다',
    TeamDelete: '삭제|정리|해체|해산|리소스',
    team: '팀',
    filler: 'BY|DO|CALL|을|를|새|에이전트|단계',
    shutDown: '남은 팀원에게 종료를 {요청한다|요청합니다}',
    clearTasks: '`TaskUpdate`로 각 작업을 `deleted`로 바꿔 작업 목록을 {비운다|비웁니다}',
    both: '남은 팀원에게 종료를 요청하고, `TaskUpdate`로 각 작업을 `deleted`로 {바꾼다|바꿉니다}',
    stop: '.',
  },
  chinese: {
    TeamCreate: '创建|創建|建立|组建|組建',
    TeamDelete: '删除|刪除|清理|解散|资源|資源',
    team: '团队|團隊',
    filler: 'BY|CALL|来|來|一个|一個|新|第|步|步骤|步驟|阶段',
    shutDown: '{向其余队友发送关闭请求|向其餘隊友發送關閉請求}',
    clearTasks:
      '{用 `TaskUpdate` 将每个任务设为 `deleted`，清空任务列表|用 `TaskUpdate` 將每個任務設為 `deleted`，清空任務列表}',
    both: '{向其余队友发送关闭请求，再用 `TaskUpdate` 将每个任务设为 `deleted`|向其餘隊友發送關閉請求，再用 `TaskUpdate` 將每個任務設為 `deleted`}',
    stop: '。',
  },
};

const MARKS = "$number|$value|':'|'—'|'→'|'←'|'('|')'|','|';'|'.'|'|'|'─'|^ '='+|'='+ $";

export const hasTeamWords = ({ language }: Pick<Sentence, 'language'>): boolean => language.id in WORDS;

function wordsFor({ language }: Sentence, key: TeamTool | 'team' | 'filler'): string {
  const own = WORDS[language.id] ?? ENGLISH;
  return own === ENGLISH ? own[key] : `${own[key]}|${ENGLISH[key]}`;
}

/** Whether every word goes to say "create the team", or "delete the team": "First, call `TeamCreate` to set up the team." */
export function saysOnly(sentence: Sentence, tool: TeamTool): boolean {
  const words = ([tool, 'team', 'filler'] as const).map((key) => wordsFor(sentence, key));
  return says(sentence, `^ (${tool}|Teammate|${MARKS}|${words.join('|')})* $`);
}

/** Whether it speaks of that step, among other things: "Create the team and its tasks". */
export const speaksOfStep = (sentence: Sentence, tool: TeamTool): boolean =>
  says(sentence, tool) || (says(sentence, wordsFor(sentence, tool)) && says(sentence, wordsFor(sentence, 'team')));

/** One of the sentences for TeamDelete, in the language of the one that it replaces. */
export function phraseFor(
  { doc, language }: Sentence,
  key: 'shutDown' | 'clearTasks' | 'both' | 'stop',
): string | undefined {
  const phrase = WORDS[language.id]?.[key];
  return phrase && inRegister(doc, language, phrase);
}
