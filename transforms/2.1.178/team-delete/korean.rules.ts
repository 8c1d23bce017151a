import { type RuleSet, step } from '../../../src/prose/rule.js';
import { type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP = {
  running: '남은 팀원에게 종료를 {요청한다|요청합니다} (팀 정리는 자동)',
  stopped: '팀 정리는 세션이 끝날 때 자동으로 {이루어진다|이루어집니다}',
};

const DELETE_TEAM = 'TEAM 리소스? (을|를)? (삭제|정리|해체|해산) DO?';

const DELETING = `OPENING [FIRST? ($it TOOL? (BY ${DELETE_TEAM}|(을|를)? CALL|('→'|'←') GLOSS)?|${DELETE_TEAM} ('(' $it ')'|':' $it))] END`;

export default {
  phrases: {
    'running step': STEP.running,
    'stopped step': STEP.stopped,
    'running link': '팀원 종료 요청',
    'stopped link': '자동 정리',
    stop: '.',
    intro: `OPENING [FIRST? ${DELETE_TEAM}] END`,
    title: '',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [DELETING],
      // A step that ends in a noun gets one that does too.
      unless: 'DO END',
      becomes: { running: '남은 팀원에게 종료 요청 (팀 정리는 자동)', stopped: '팀 정리 (세션 종료 시 자동)' },
      rewrites: [['2. 팀 정리 (TeamDelete)', '2. 남은 팀원에게 종료 요청 (팀 정리는 자동)']],
    }),
    step(WHOLE_STEP, {
      match: [DELETING],
      becomes: STEP,
      rewrites: [['2. TeamDelete로 팀을 정리한다.', '2. 남은 팀원에게 종료를 요청한다 (팀 정리는 자동).']],
      allows: ['TeamDelete를 호출하지 않는다.'],
    }),
    step('last-clause', {
      match: [`(후|뒤|하고) ','? [$it TOOL? (BY ${DELETE_TEAM}|(을|를)? CALL)] $`],
      becomes: {
        running: '남은 팀원에게 종료를 {요청한다|요청합니다}',
        stopped: '팀 정리는 Claude Code에 {맡긴다|맡깁니다}',
      },
      needsReview: true,
      rewrites: [['보고서를 저장한 후 TeamDelete를 실행한다.', '보고서를 저장한 후 남은 팀원에게 종료를 요청한다.']],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
