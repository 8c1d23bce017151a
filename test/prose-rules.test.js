import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LANGUAGES, patternIn } from '../src/prose/language.js';
import { runs } from './support/generators.js';
import { migrateCommand } from './support/migrate.js';

const RULE_FILES = import.meta.glob('../transforms/**/*.rules.ts', { eager: true, import: 'default' });

const RULES = Object.entries(RULE_FILES).flatMap(([file, { rules = [] }]) => {
  const [, transform, language] = /([\w-]+)\/([\w-]+)\.rules\.ts$/.exec(file);
  return rules.map((rule) => ({ ...rule, transform, language, name: `${transform}/${language}/${rule.id}` }));
});

/** A rule about spawns needs a file that spawns. */
const SPAWNING = '\n\n```\nAgent(subagent_type: "Plan", name: "a")\n```\n';

async function rewritten(text, { transform }) {
  const result = await migrateCommand(text + SPAWNING, { only: [transform], stripModels: true });
  return result.text.replace(SPAWNING, '');
}

describe.each(RULES)('$name', (rule) => {
  test.each(rule.rewrites)('rewrites %j', async (before, after) => expect(await rewritten(before, rule)).toBe(after));
  for (const text of rule.allows ?? [])
    test(`allows ${text}`, async () => expect(await rewritten(text, rule)).toBe(text));
});

/** For each language: clauses that have nothing to do with teams, how clauses are joined, and lead-ins that forbid. */
const AROUND = {
  english: {
    clauses: ['archive the zebra logs', 'write the zebra report', 'create the zebra tasks', 'never touch the zebra'],
    joints: [', then ', ' and ', '; ', ', ', ' — ', '. ', ' to ', ' after you '],
    bans: ['Never do any of these:', 'Do NOT:', 'Workers must refrain from the following:', '## Mistakes', 'Avoid:'],
  },
  japanese: {
    clauses: ['ゼブラの記録を残す', 'ゼブラのタスクを登録する', 'ゼブラには触れない'],
    joints: ['、', '。', 'そして', 'の後に'],
    bans: ['以下は禁止:', 'やってはいけないこと:', '次の操作はしないこと。'],
  },
  korean: {
    clauses: ['얼룩말 기록을 남긴다', '얼룩말 작업을 등록한다'],
    joints: [', ', '. ', ' 그리고 '],
    bans: ['다음은 금지:', '하지 말 것:'],
  },
  chinese: {
    clauses: ['保存斑马的记录', '创建斑马的任务'],
    joints: ['，', '。', '并'],
    bans: ['禁止以下操作：', '不要：'],
  },
  spanish: {
    clauses: ['guarda el informe de la cebra', 'crea las tareas de la cebra'],
    joints: [', luego ', ' y ', '; ', '. '],
    bans: ['Nunca hagas lo siguiente:', 'Evita:'],
  },
};

const EXAMPLES = RULES.flatMap((rule) =>
  rule.rewrites
    .filter(([before]) => !/^[#|]/.test(before))
    .map(([before]) => ({ rule, sentence: before.replace(/^(?:\d\.|-) |[.。]$/g, '') })),
);

test('a clause that is joined to an example always survives', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...EXAMPLES),
      fc.nat(),
      fc.nat(),
      fc.boolean(),
      fc.constantFrom('', '- ', '2. '),
      async ({ rule, sentence }, which, how, comesFirst, marker) => {
        const { clauses, joints } = AROUND[rule.language];
        const clause = clauses[which % clauses.length];
        const parts = comesFirst ? [clause, sentence] : [sentence, clause];
        const result = await rewritten(marker + parts.join(joints[how % joints.length]), rule);
        expect(result.toLowerCase()).toContain(clause);
      },
    ),
    runs(600),
  ));

test('below a lead-in that forbids, no step is rewritten', async () => {
  for (const { rule, sentence } of EXAMPLES.filter((example) => example.rule.isStep))
    for (const ban of AROUND[rule.language].bans) {
      const text = `${ban}\n\n- ${sentence}`;
      expect(await rewritten(text, rule)).toBe(text);
    }
});

test.each(LANGUAGES)('every class of $id is one that English explains or uses, and compiles', (language) => {
  const sources = [...LANGUAGES.flatMap(({ words }) => Object.values(words)), ...RULES.flatMap(({ match }) => match)];
  const english = LANGUAGES.find(({ id }) => id === 'english').words;
  for (const [name, pattern] of Object.entries(language.words)) {
    expect(patternIn(language, pattern).parts).toHaveLength(3);
    expect(name in english || sources.some((source) => source.includes(name)), name).toBe(true);
  }
});
