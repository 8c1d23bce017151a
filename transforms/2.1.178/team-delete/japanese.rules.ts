import { phrase, type RuleSet, step } from '../../../src/prose/rule.js';
import { type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP = {
  running: '残っているチームメイトに終了を依頼{する|します}（チームの後片付けは自動）',
  stopped: 'チームの後片付けはセッション終了時に自動で{行われる|行われます}',
};

const DELETE_TEAM = '(TEAM (の? リソース)? を?)? ((削除|解散|クリーンアップ) DO?|片付ける|片付けます)';
const DELETING = `($it TOOL? (BY ${DELETE_TEAM}|を CALL|'→' GLOSS)?|${DELETE_TEAM} ('(' $it ')'|':' $it))`;

export default {
  phrases: {
    'running step': STEP.running,
    'stopped step': STEP.stopped,
    'running link': 'チームメイトに終了を依頼',
    'stopped link': '後片付け（自動）',
    stop: '。',
    intro: `OPENING [FIRST? (Teammate TOOL BY)? ${DELETE_TEAM}] END`,
    title: '',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [`OPENING [FIRST? ${DELETING}] END`],
      becomes: STEP,
      rewrites: [
        [
          '5. TeamDelete でチームを削除します。',
          '5. 残っているチームメイトに終了を依頼します（チームの後片付けは自動）。',
        ],
      ],
      allows: ['TeamDelete でログを削除する。'],
    }),
    step('last-clause', {
      match: [`(し|り|て|たら|後) ',' [$it TOOL? (BY ${DELETE_TEAM}|を CALL)] ($|'(')`],
      becomes: {
        running: '残っているチームメイトに終了を依頼{する|します}',
        stopped: 'チームの後片付けは Claude Code に{任せる|任せます}',
      },
      needsReview: true,
      rewrites: [
        ['結果を保存し、TeamDelete でチームを削除する。', '結果を保存し、残っているチームメイトに終了を依頼する。'],
      ],
    }),
    phrase('landmark', {
      match: ['[$it (の|を呼ぶ)] 前に'],
      becomes: 'チームでの作業を終える',
      needsReview: true,
      rewrites: [['TeamDelete の前に報告を書く。', 'チームでの作業を終える前に報告を書く。']],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
