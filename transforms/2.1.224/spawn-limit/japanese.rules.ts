import { phrase, type RuleSet } from '../../../src/prose/rule.js';

const NO_CAP = 'セッション合計の起動数に上限は{ない|ありません}';

/** Words about the cap. None of them can carry another instruction. */
const CAP =
  "(200|1|LIMIT|TOTAL|COUNTER|サブエージェント|起動|spawn|claude_code_max_subagents_per_session|Subagent spawn limit reached|あたり|数|しか|できない|できる|引き上げられる|エラー|になる|です|は|の|で|を|が|に|'/'|'('|')')";

export default {
  rules: [
    phrase('whole-rule', {
      match: [`^ [((LIMIT|サブエージェント|の)+ ':')? ${CAP}* $it ${CAP}*] $`],
      places: ['text'],
      stances: ['order', 'claim', 'ban'],
      becomes: `${NO_CAP}（同時実行数と深さの上限は{残る|残ります}）`,
      rewrites: [
        [
          '- サブエージェントの起動はセッション合計 200 回まで',
          '- セッション合計の起動数に上限はない（同時実行数と深さの上限は残る）',
        ],
      ],
      allows: ['サブエージェントはセッション合計 200 体までなので、作業を分ける。'],
    }),
    phrase('beside-another-limit', {
      match: [`AT_ONCE ... ',' [${CAP}* $it ${CAP}*] $`],
      places: ['text'],
      becomes: NO_CAP,
      needsReview: true,
      rewrites: [
        [
          '同時実行は 20 まで、サブエージェントはセッション合計 200 まで。',
          '同時実行は 20 まで、セッション合計の起動数に上限はない。',
        ],
      ],
    }),
  ],
} satisfies RuleSet;
