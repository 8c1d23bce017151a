import type { PhrasePack } from './pack.js';

export const korean: PhrasePack = {
  signs: {
    gone: /(?:제거|삭제)(?:되었|됐|됨)|폐지|폐기|더 이상|없어졌|무시(?:된|됩|됨)/,
    automatic: /자동|암묵|암시적|불필요/,
    negation: /않|없|금지|불가|말 것|마세요|마라|말고|대신|못/,
    condition: /경우|[하으되이]면|때| 시 |전에|[에]만/,
    availability: /사용(?:할 수| ?가능| ?불가)|존재(?:하|여부)|없으면|있으면/,
    enabling: /활성화/,
    failure: /실패|오류|재시도|폴백/,
    shutdown: /종료|해고|셧다운/,
    refersBack: /^(?:이는|이것|그것|이 )/,
    conclusion: /므로|때문|따라서/,
    spawning: /스폰|팀원|서브 ?에이전트|(?:Task|Agent) ?도구/,
    wrongExample: /^(?:잘못된|나쁜 예|이전 방식|변경 전)/,
    isDefault: /기본/,
    total: /세션|누적|총/,
    otherLimit: /동시|병렬|깊이|중첩/,
  },
  filler: {
    common:
      /에이전트|도구|공유|작업 목록|호출|사용|실행|합니다|하세요|한다|하여|해서|하기|통해|먼저|반드시|으로|팀(?!원)|[을를로]/g,
    create: /생성|만든다|만들기|구성|새로운|새|초기화/g,
    delete: /삭제|정리|해체|해산|제거|리소스/g,
    spawnCap:
      /서브 ?에이전트|에이전트|세션|누적|최대|상한|제한|한도|까지|생성|스폰|가능|초과|하면|오류|발생|기본값?|[총당개회시은는이가을를]/g,
  },
  without: { after: /^\s?없이/ },
  relativeClause: { opening: /^(?:이며|로),? /, stop: '이다. ', subject: '는 ' },
  swaps: [
    { tool: 'create', after: /^\s?(?:도구)?로(?= )/, text: '`name`을 지정한 `Agent` 호출로' },
    { tool: 'create', after: /^\s?(?:도구)?를(?= (?:통|사용))/, text: '`name`을 지정한 `Agent` 호출을' },
    { tool: 'delete', after: /^\s?(?:도구)?로(?= 정리)/, text: '팀원 종료 요청으로' },
  ],
  phrases: {
    sentence: {
      spawn: '팀은 따로 만들 필요가 없다 (각 팀원을 `Agent` 도구로 `name`을 지정해 스폰한다)',
      shutdown: '남은 팀원에게 종료를 요청한다 (팀 정리는 자동)',
      cleanup: '팀 정리는 세션이 끝날 때 자동으로 이루어진다',
    },
    lastClause: {
      spawn: '각 팀원을 `Agent` 도구로 `name`을 지정해 스폰한다',
      shutdown: '남은 팀원에게 종료를 요청한다',
      cleanup: '팀 정리는 Claude Code에 맡긴다',
    },
    openClause: {
      spawn: '각 팀원을 `Agent` 도구로 `name`을 지정해 스폰하고',
      shutdown: '남은 팀원에게 종료를 요청하고',
      cleanup: '팀 정리는 Claude Code에 맡기고',
    },
    link: { spawn: '팀원 스폰', shutdown: '팀원 종료 요청', cleanup: '자동 정리' },
    heading: { spawn: '팀 준비 (자동)', shutdown: '팀원 종료', cleanup: '팀 정리 (자동)' },
    row: {
      create: ['`name`을 지정한 `Agent`', '팀원 스폰 (팀은 따로 만들 필요 없음)'],
      delete: ['종료 요청', '팀원 종료 (팀 정리는 자동)'],
    },
    teamForms: '팀은 따로 만들 필요가 없다 (`Agent` 도구로 `name`을 지정해 팀원을 스폰하면 자동으로 생긴다)',
    team: '에이전트 팀',
    teamsOn: '에이전트 팀이 켜져 있음(`Agent` 도구에 `name`이 있음)',
    teamsOff: '에이전트 팀이 꺼져 있음(`Agent` 도구에 `name`이 없음)',
    noSpawnCap: '세션당 서브에이전트 총수에는 상한이 없다 (동시 실행 수와 깊이 제한은 그대로 적용)',
    noSpawnCapShort: '세션당 서브에이전트 총수에는 상한이 없다',
    noCapCell: '상한 없음',
    note: '> **에이전트 팀:** 현재 Claude Code에는 `TeamCreate`와 `TeamDelete`가 없다. 이 파일에서 팀을 만들라고 하는 곳에서는 각 팀원을 `Agent` 도구로 `name`을 지정해 스폰한다. 팀을 삭제하라고 하는 곳에서는 각 팀원에게 종료를 요청한다. 이 도구들이 있는지 확인하는 곳에서는 대신 `CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS`가 켜져 있는지(`Agent` 도구에 `name`이 있는지) 확인한다.',
  },
};
