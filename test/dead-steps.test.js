import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from './support/generators.js';
import { COMMAND, fenced, migrate, migrateCommand } from './support/migrate.js';

const ONLY = { only: ['team-create', 'team-delete'] };
const SHUT_DOWN = 'Send each remaining teammate a shutdown request';
const CALL = 'TeamCreate(team_name: "a")';

const after = async (text, unsafe = false) =>
  (await migrateCommand(`${text}\n`, { ...ONLY, unsafe })).text.slice(0, -1);

describe('a dead step goes whole', () => {
  test.each([
    ['1. Plan\n2. Create a team called `launch` with TeamCreate.\n3. Spawn two', '1. Plan\n2. Spawn two'],
    ['1. Call TeamCreate\n1. Spawn two\n1. Wait', '1. Spawn two\n1. Wait'],
    [
      `1. Create the team:\n   ${fenced(CALL).replaceAll('\n', '\n   ')}\n\n2. Spawn two\n3. Wait`,
      '1. Spawn two\n2. Wait',
    ],
    [
      '1. Call `TeamCreate` with:\n   - `team_name`: "a"\n   - `description`: the goal\n2. Spawn two\n3. Wait',
      '1. Spawn two\n2. Wait',
    ],
    [
      `# Run\n\n## Step 1: Create the team\n\n${fenced(CALL)}\n\n---\n\n## Step 2: Spawn\n\nGo.\n\n## Step 3: Report`,
      '# Run\n\n## Step 1: Spawn\n\nGo.\n\n## Step 2: Report',
    ],
    [`## 2. Start\n\n### 2.1 TeamCreate\n\n${fenced(CALL)}\n\n### 2.2 Spawn`, '## 2. Start\n\n### 2.1 Spawn'],
    [`**Step 1: Create the team**\n${fenced(CALL)}\n\n**Step 2: Spawn**`, '**Step 1: Spawn**'],
    [fenced(`// 1. Create the team\n${CALL}\n\n// 2. Spawn\ngo()`), fenced('// 1. Spawn\ngo()')],
    [fenced(`# 1. Setup\n${CALL}\nspawn()`), fenced('# 1. Setup\nspawn()')],
    [
      '| Tool | Use |\n|---|---|\n| `TeamCreate` | Create a team |\n| `Agent` | Spawn |',
      '| Tool | Use |\n|---|---|\n| `Agent` | Spawn |',
    ],
    ['1. Shut the teammates down\n2. Call TeamDelete to clean up\n3. Report', '1. Shut the teammates down\n2. Report'],
    ['1. TeamCreate でチームを作成する\n2. 担当者を起動する\n3. 待つ', '1. 担当者を起動する\n2. 待つ'],
    ['1. TeamCreate로 팀을 생성한다.\n2. 팀원을 스폰한다.\n3. 기다린다.', '1. 팀원을 스폰한다.\n2. 기다린다.'],
    ['1. 调用 TeamCreate 创建团队。\n2. 启动队友。\n3. 等待。', '1. 启动队友。\n2. 等待。'],
  ])('%j', async (before, expected) => expect(await after(before)).toBe(expected));

  test('any that are accepted leave the list numbered', async () => {
    const list = Array.from(
      { length: 24 },
      (_, index) => `${index + 1}. ${index % 2 ? 'Spawn one' : 'Call TeamCreate'}\n`,
    );
    const plan = await migrateCommand(list.join(''), ONLY);
    fc.assert(
      fc.property(fc.subarray([...plan.findings], { minLength: 1 }), (accepted) => {
        const { changes } = plan.select(({ line }) => accepted.some((one) => one.line === line));
        const numbers = changes[0].after.match(/^\d+/gm).map(Number);
        expect(numbers).toEqual(Array.from({ length: 24 - accepted.length }, (_, index) => index + 1));
      }),
      runs(20),
    );
  });

  test('with no spawn after it, that needs review', async () => {
    const text = '1. Call TeamCreate\n2. Wait for the reviewers\n3. Report';
    expect([await after(text), await after(text, true)]).toEqual([text, '1. Wait for the reviewers\n2. Report']);
  });
});

test.each([
  ['1. Report\n2. Call `TeamDelete` to remove the team.', `1. Report\n2. ${SHUT_DOWN}.`],
  [
    '1. Shut down the dev server\n2. **Cleanup**: TeamDelete',
    `1. Shut down the dev server\n2. **Cleanup**: ${SHUT_DOWN}`,
  ],
  [`## Cleanup\n\n${fenced('TeamDelete()')}`, `## Cleanup\n\n${SHUT_DOWN}.`],
  [fenced('report()\n// Remove the team\nTeamDelete()', 'js'), fenced(`report()\n// ${SHUT_DOWN}`, 'js')],
  [
    '1. Call TaskCreate for each teammate\n2. Shut the teammates down\n3. Call TeamDelete',
    '1. Call TaskCreate for each teammate\n2. Shut the teammates down\n3. Clear the task list: set each task to `deleted` with `TaskUpdate`',
  ],
  [
    '1. 報告します。\n2. TeamDelete でチームを削除します。',
    '1. 報告します。\n2. 残っているチームメイトに終了を依頼します。',
  ],
  ['1. 보고한다.\n2. TeamDelete로 팀을 정리한다.', '1. 보고한다.\n2. 남은 팀원에게 종료를 요청한다.'],
  ['1. 執行這個任務。\n2. 呼叫 TeamDelete 清理團隊。', '1. 執行這個任務。\n2. 向其餘隊友發送關閉請求。'],
])('TeamDelete becomes what is left to do: %j', async (before, expected) => expect(await after(before)).toBe(expected));

describe('a step stays', () => {
  test.each([
    '1. Call TeamCreate\n2. Spawn two\n3. On a timeout, go back to step 2',
    'Follow these three steps.\n\n1. Call TeamCreate\n2. Spawn two\n3. Wait',
    '1. TeamCreate を呼ぶ\n2. 担当者を起動する\n3. だめなら手順 2 に戻る',
    `[Go](#step-2-spawn)\n\n## Step 1: TeamCreate\n\n${fenced(CALL)}\n\n## Step 2: Spawn`,
    `## 1. Create the team\n\n${fenced(CALL)}\n\n## 2. Spawn\n\n### 2.1 The writer`,
    `## Get ready\n\n${fenced(CALL)}\n\n## Spawn`,
    `## Create the team\n\n${fenced(CALL)}\n\nKeep it short.\n\n## Spawn`,
    '1. Call TeamCreate\n2. Stop if the call did not work, or on an error\n3. Spawn two',
    '1. Call TeamCreate\n2. Spawn two\n3. Wait\n\n## Trouble\n\nIf TeamCreate fails, work alone.',
    '1. Choose a team name\n2. Call TeamCreate\n3. Spawn two',
    '1. Call TeamCreate with:\n   - a planner\n   - two coders\n2. Spawn them\n3. Wait',
    `${fenced('TeamDelete()')}\n\n**Response:**\n\n${fenced('{ "success": true }')}`,
    `Fill in $TEAM first:\n\n${fenced('TeamCreate(team_name: "$TEAM")')}\n\nSpawn two.`,
    `Remove the old team first:\n\n${fenced('stopWorkers()\nTeamDelete()', 'js')}`,
    fenced('if (done) {\n  TeamDelete()\n}', 'js'),
    fenced('id = TeamCreate(team_name: "a")\nspawn(id)'),
    fenced('TeamCreate\n   ↓\nspawn'),
    fenced('// Create the team\nlog("creating")\nTeamCreate({ team_name: "a" })\n\nspawn()'),
    '1. Call TaskCreate for each teammate\n2. Shut the teammates down\n3. Call TeamDelete\n4. Mark task 9 as done',
    '1. Write the report\n2. Call TeamDelete\n\nTeamDelete is mandatory.',
    'TeamCreate was removed in June.\n\n1. Call TeamCreate\n2. Spawn two',
    '1. Crea el equipo con TeamCreate.\n2. Lanza los compañeros con Agent.',
  ])('%j', async (text) => {
    const { findings, changes } = await migrateCommand(`${text}\n`, ONLY);
    expect(changes).toEqual([]);
    expect(findings).not.toEqual([]);
  });

  test('while another file of its skill refers to a later phase', async () => {
    const skill = `## Phase 1: Create the team\n\n${fenced(CALL)}\n\n## Phase 2: Spawn\n`;
    const withNotes = (notes) =>
      migrate({ '.claude/skills/a/SKILL.md': skill, '.claude/skills/a/roles/b.md': notes }, ONLY);
    expect((await withNotes('You start in Phase 2.\n')).text).toBe(skill);
    expect((await withNotes('You review.\n')).text).toBe('## Phase 1: Spawn\n');
  });

  test('while another file links to a heading that would change', async () => {
    const text = `## 1. TeamCreate\n\n${fenced(CALL)}\n\n## 2. Spawn\n`;
    expect((await migrate({ [COMMAND]: text, 'CLAUDE.md': 'See [it](.claude/commands/run.md#2-spawn).\n' })).text).toBe(
      text,
    );
  });
});

/** For each language: steps that rules edit, clauses that have nothing to do with teams, what joins them, and bans. */
const LANGUAGES = [
  {
    steps: [
      'Create the team with TeamCreate',
      'Call `TeamDelete` to remove the team',
      'At most 200 subagents per session',
    ],
    clauses: ['archive the zebra logs', 'create the zebra tasks', 'never touch the zebra'],
    joints: [', then ', ' and ', '; ', ', ', ' — ', '. ', ' to ', ' after you '],
    bans: ['Never do any of these:', 'Workers must refrain from the following:', '## Mistakes', 'Avoid:'],
  },
  {
    steps: ['TeamCreate でチームを作成する', 'TeamDelete を呼ぶ', 'サブエージェントはセッション合計 200 体まで'],
    clauses: ['ゼブラの記録を残す', 'ゼブラには触れない'],
    joints: ['、', '。', 'そして', 'の後に'],
    bans: ['以下は禁止:', 'やってはいけないこと:', '次の操作はしないこと。'],
  },
  {
    steps: ['TeamCreate로 팀을 생성한다', 'TeamDelete를 호출한다', '서브에이전트는 세션당 최대 200개'],
    clauses: ['얼룩말 기록을 남긴다'],
    joints: [', ', '. ', ' 그리고 '],
    bans: ['다음은 금지:', '하지 말 것:'],
  },
  {
    steps: ['调用 TeamCreate 创建团队', '调用 TeamDelete 清理团队', '每个会话最多 200 个子代理'],
    clauses: ['保存斑马的记录'],
    joints: ['，', '。', '并'],
    bans: ['禁止以下操作：', '不要：'],
  },
];

const inList = (step, marker = '-') => `${marker} ${step}\n${marker} \`Agent(name: "a")\`\n`;

test('each of those steps is edited where it stands alone', async () => {
  for (const step of LANGUAGES.flatMap(({ steps }) => steps))
    expect((await migrateCommand(inList(step))).text).not.toContain(step);
});

test('a clause that is joined to a step always survives', () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...LANGUAGES), fc.array(fc.nat(), { minLength: 4 }), async (language, picks) => {
      const [step, clause, joint] = ['steps', 'clauses', 'joints'].map(
        (key, index) => language[key][picks[index] % language[key].length],
      );
      const parts = picks[3] % 2 ? [clause, step] : [step, clause];
      expect((await migrateCommand(inList(parts.join(joint)))).text).toContain(clause);
    }),
    runs(200),
  ));

test('below a lead-in that forbids, no step is edited', async () => {
  for (const { steps, bans } of LANGUAGES)
    for (const text of bans.flatMap((ban) =>
      steps.slice(0, 2).flatMap((step) => ['-', '1.'].map((marker) => `${ban}\n\n${inList(step, marker)}`)),
    ))
      expect((await migrateCommand(text)).text).toBe(text);
});
