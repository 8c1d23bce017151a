import { phrase, type RuleSet, step } from '../../../src/prose/rule.js';
import { inEverySituation, type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP =
  'チームの事前作成は{不要|不要です}（最初のチームメイトを `name` 付きで起動すると自動で{作られる|作られます}）';

const TITLE = 'チームの準備（自動）';

const NAMED = "('(' (team_name (':' $value)?|$value) ')')?";
const CREATE_TEAM = `($value という (名前の)?)? TEAM $value? を? (作成 DO?|作る|作ります|立ち上げる|立ち上げます) ${NAMED}`;

export default {
  phrases: {
    ...inEverySituation(STEP),
    stop: '。',
    intro: `OPENING [FIRST? (Teammate TOOL BY)? ${CREATE_TEAM}] END`,
    title: TITLE,
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [FIRST? ($it TOOL? (BY ${CREATE_TEAM}|を CALL|'→' GLOSS)?|${CREATE_TEAM} '(' $it ')')] END`],
      becomes: STEP,
      rewrites: [
        [
          '1. TeamCreate でチームを作成する',
          '1. チームの事前作成は不要（最初のチームメイトを `name` 付きで起動すると自動で作られる）',
        ],
        [
          'まず TeamCreate を呼びます。',
          'チームの事前作成は不要です（最初のチームメイトを `name` 付きで起動すると自動で作られます）。',
        ],
      ],
      allows: ['TeamCreate は呼ばないこと。', 'TeamCreate でチームを作成してから作業を登録する。'],
    }),
    step('step-then-another', {
      match: ["OPENING [FIRST? $it TOOL? BY TEAM を 作成し ','] $any"],
      becomes: 'チームの事前作成は{不要|不要です}。',
      rewrites: [['TeamCreate でチームを作成し、タスクを登録する。', 'チームの事前作成は不要。タスクを登録する。']],
    }),
    phrase('label', {
      match: ["チーム ['(' $it ')']"],
      becomes: '',
      rewrites: [['長い作業にはエージェントチーム（TeamCreate）を使う。', '長い作業にはエージェントチームを使う。']],
    }),
    phrase('means', {
      match: ['[$it TOOL?] BY ... (チーム|メンバー|SUBAGENT) を (起動|スポーン)'],
      becomes: '`name` 付きの `Agent` 呼び出し',
      needsReview: true,
      rewrites: [
        ['TeamCreate でレビューのチームを起動する。', '`name` 付きの `Agent` 呼び出しでレビューのチームを起動する。'],
      ],
    }),
    phrase('landmark', {
      match: ['[$it (の|を呼ぶ)] 前に'],
      becomes: '最初のチームメイトを起動する',
      needsReview: true,
      rewrites: [['TeamCreate の前に承認を得る。', '最初のチームメイトを起動する前に承認を得る。']],
    }),
    phrase('heading', {
      match: [`^ (step|phase|ステップ)? $number ('—' $number)? (':'|'—'|'.')? [$it (BY ${CREATE_TEAM})?] $`],
      places: ['heading'],
      becomes: TITLE,
      rewrites: [['## 1. TeamCreate でチームを作成する', '## 1. チームの準備（自動）']],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
