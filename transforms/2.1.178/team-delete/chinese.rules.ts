import { type RuleSet, step } from '../../../src/prose/rule.js';
import { type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP = {
  running: '{向其余队友发送关闭请求（团队会自动清理）|向其餘隊友發送關閉請求（團隊會自動清理）}',
  stopped: '{团队会在会话结束时自动清理|團隊會在會話結束時自動清理}',
};

const DELETE_TEAM = '(删除|刪除|清理|解散) TEAM (资源|資源)?';

export default {
  phrases: {
    'running step': STEP.running,
    'stopped step': STEP.stopped,
    'running link': '{请求队友关闭|請求隊友關閉}',
    'stopped link': '{自动清理|自動清理}',
    stop: '。',
    intro: `OPENING [FIRST? ${DELETE_TEAM}] END`,
    title: '',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [FIRST? ((CALL|BY)? $it TOOL? (来? ${DELETE_TEAM})?|${DELETE_TEAM} (':' $it|'(' $it ')'))] END`],
      becomes: STEP,
      rewrites: [['3. 调用 TeamDelete 清理团队。', '3. 向其余队友发送关闭请求（团队会自动清理）。']],
      allows: ['不要调用 TeamDelete。'],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
