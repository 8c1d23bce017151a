import { phrase, type RuleSet, step } from '../../../src/prose/rule.js';
import { inEverySituation, type TeamPhrase, WHOLE_STEP } from '../../common/team-tools/wording.js';

const STEP = '팀은 따로 만들 필요가 {없다|없습니다} (첫 팀원을 `name`과 함께 스폰하면 자동 생성)';

const CREATE_TEAM = 'TEAM 을? ((생성|구성) DO?|만든다|만듭니다)';

export default {
  phrases: {
    ...inEverySituation(STEP),
    stop: '.',
    intro: `OPENING [FIRST? ${CREATE_TEAM}] END`,
    title: '팀 준비 (자동)',
  },
  rules: [
    step(WHOLE_STEP, {
      match: [
        `OPENING [FIRST? ($it TOOL? (BY ${CREATE_TEAM}|(을|를)? CALL|('→'|'←') ($word? $word? GLOSS))?|${CREATE_TEAM} '(' $it ')')] END`,
      ],
      becomes: STEP,
      rewrites: [
        [
          '1. TeamCreate로 팀을 생성한다.',
          '1. 팀은 따로 만들 필요가 없다 (첫 팀원을 `name`과 함께 스폰하면 자동 생성).',
        ],
      ],
      allows: ['TeamCreate를 호출하지 않는다.'],
    }),
    step('step-then-another', {
      match: ["OPENING [FIRST? $it TOOL? BY TEAM 을 (생성|구성) 하고 ','] $any"],
      becomes: '팀은 따로 만들 필요가 {없다|없습니다}.',
      rewrites: [['TeamCreate로 팀을 구성하고, 작업을 등록한다.', '팀은 따로 만들 필요가 없다. 작업을 등록한다.']],
    }),
    phrase('label', {
      match: ["팀 ['(' $it ')']"],
      becomes: '',
      rewrites: [['긴 작업에는 에이전트 팀(TeamCreate)을 사용한다.', '긴 작업에는 에이전트 팀을 사용한다.']],
    }),
  ],
} satisfies RuleSet<TeamPhrase>;
