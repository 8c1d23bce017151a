import { phrase, type RuleSet, step } from '../../../src/prose/rule.js';
import { inEverySituation, type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP =
  '{无需预先创建团队：用 `name` 生成第一个队友时会自动建立|無需預先建立團隊：用 `name` 生成第一個隊友時會自動建立}';

const CREATE_TEAM = '(创建|創建|建立|组建|組建) TEAM';

export default {
  phrases: {
    ...inEverySituation(STEP),
    stop: '。',
    intro: `OPENING [FIRST? ${CREATE_TEAM}] END`,
    title: '团队准备（自动）',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [FIRST? ((CALL|BY)? $it TOOL? (来? ${CREATE_TEAM})?|${CREATE_TEAM} (':' $it|'(' $it ')'))] END`],
      becomes: STEP,
      rewrites: [['1. 调用 TeamCreate 创建团队。', '1. 无需预先创建团队：用 `name` 生成第一个队友时会自动建立。']],
      allows: ['不要调用 TeamCreate。'],
    }),
    phrase('means', {
      match: ['BY [$it TOOL?] (生成|组装|启动|啟動) ... (团队|團隊|SUBAGENT)'],
      becomes: '{带 `name` 的 `Agent` 调用|帶 `name` 的 `Agent` 呼叫}',
      needsReview: true,
      rewrites: [['请通过 TeamCreate 启动评审团队。', '请通过带 `name` 的 `Agent` 调用启动评审团队。']],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
