import type { RuleSet } from '../../../src/prose/rule.js';

export default {
  phrases: {
    note: '> **에이전트 팀:** 현재 Claude Code에는 `TeamCreate`와 `TeamDelete`가 {없다|없습니다}. 이 파일에서 팀을 만들라고 하는 곳에서는 각 팀원을 `Agent` 도구로 `name`을 지정해 스폰{한다|합니다}. 팀을 삭제하라고 하는 곳에서는 각 팀원에게 종료를 요청{한다|합니다}. 이 도구들이 있는지 확인하는 곳에서는 대신 `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS`가 켜져 있는지(`Agent` 도구에 `name`이 있는지) 확인{한다|합니다}.',
  },
} satisfies RuleSet<'note'>;
