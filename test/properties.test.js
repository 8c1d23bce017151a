import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apply, plan, undo } from '../src/library/index.js';
import { remove } from '../src/model/edit.js';
import { applySplices, chainSplices, toSplices } from '../src/model/splices.js';
import { planRun, runOf } from '../src/plan/run.js';
import { survey } from '../src/plan/survey.js';
import { searchFor } from '../src/support/triggers.js';
import { cli } from './support/cli.js';
import { everyFixture, project, read } from './support/files.js';
import { documents, runs, soup } from './support/generators.js';
import { COMMAND, migrate } from './support/migrate.js';

const count = (text, piece) => text.split(piece).length - 1;

test.each([
  ['real paragraphs', documents],
  ['token soup', soup],
])('%s: a second run changes nothing, and write then undo is the identity', (_, texts) =>
  fc.assert(
    fc.asyncProperty(texts, fc.boolean(), async (text, unsafe) => {
      const cwd = project({ [COMMAND]: text });
      const first = await plan({ cwd, unsafe });
      expect(first.skipped).toEqual([]);
      apply(first);
      expect(apply(await plan({ cwd, unsafe })).written).toEqual([]);
      undo({ cwd });
      expect(read(cwd, COMMAND)).toBe(text);
    }),
    runs(150),
  ),
);

test('bytes outside the edits never change', () =>
  fc.assert(
    fc.asyncProperty(documents, async (text) => {
      const { files } = planRun({ cwd: project({ [COMMAND]: text }), unsafe: true });
      for (const { doc, outcome } of files) {
        expect(applySplices(doc.text, outcome.splices)).toBe(outcome.current.text);
        expect(count(outcome.current.text, 'KEEP 日本語 🎉 $& $$')).toBe(count(text, 'KEEP 日本語 🎉 $& $$'));
        if (text.includes('\r')) expect(outcome.current.text).not.toMatch(/(?<!\r)\n/);
      }
    }),
    runs(150),
  ));

test('scanning without triggers finds nothing more', () => {
  const placesIn = ({ files }) =>
    files.flatMap(({ start }) => start.open.map(({ now }) => `${now.path}:${now.line} ${now.rule}`));
  const surveyed = survey({ cwd: everyFixture() });
  const everyTrigger = new Set(
    surveyed.transforms.flatMap(({ triggers, triggersAnywhere = [] }) => [...triggers, ...triggersAnywhere]),
  );
  const found = placesIn(runOf(surveyed, false));
  expect(found.length).toBeGreaterThan(200);
  expect(placesIn(runOf({ ...surveyed, triggersIn: () => everyTrigger }, false))).toEqual(found);
});

test('any accepted subset leaves valid settings with exactly the other entries', () => {
  const entries = fc.shuffledSubarray(['Read', 'TeamCreate', 'TeamDelete', 'TaskOutput', 'LS', 'Bash(a, b)']);
  return fc.assert(
    fc.asyncProperty(
      entries,
      fc.constantFrom(0, 2, '\t'),
      fc.infiniteStream(fc.boolean()),
      async (allow, indent, choices) => {
        const env = {
          CLAUDE_CODE_ENABLE_AUTO_MODE: '1',
          CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1',
          TASK_MAX_OUTPUT_LENGTH: '1',
        };
        const { findings, select, changes } = await migrate({
          '.claude/settings.json': JSON.stringify({ permissions: { allow }, env, keybindingFlavor: 'x' }, null, indent),
        });
        const [{ before }] = changes;
        const accepted = findings.filter(() => choices.next().value);
        const gone = accepted.map(({ start, end }) => before.slice(start, end));
        const chosen = select(({ rule, start }) => accepted.some((one) => one.rule === rule && one.start === start));
        const result = JSON.parse(chosen.changes[0]?.after ?? before);
        expect(result.permissions.allow).toEqual(allow.filter((entry) => !gone.includes(`"${entry}"`)));
      },
    ),
    runs(100),
  );
});

test('removals from a list compose, whichever are taken', () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(', ', ',', ',\n  ', ',\r\n'), fc.boolean()), { minLength: 1 }),
      fc.constantFrom('', ' ', '\n'),
      (items, padding) => {
        let text = `[${padding}`;
        const ranges = items.map(([gap], index) => {
          text += `${index === 0 ? '' : gap}${index}`;
          return { start: text.length - String(index).length, end: text.length };
        });
        const edits = ranges.filter((_, index) => items[index][1]).map((range) => remove(range, ranges));
        text += `${padding}]`;
        expect(JSON.parse(applySplices(text, toSplices({ text }, edits)))).toEqual(
          items.flatMap(([, goes], index) => (goes ? [] : [index])),
        );
      },
    ),
    runs(500),
  ));

test('chained splices equal one after the other', () => {
  const splicesFor = (text, cuts) => {
    const points = cuts.map(([point]) => point % (text.length + 1)).sort((a, b) => a - b);
    return cuts.flatMap(([, inserted], index) =>
      index % 2 ? [{ start: points[index - 1], end: points[index], text: inserted }] : [],
    );
  };
  const cuts = fc.array(fc.tuple(fc.nat(), fc.string()));
  fc.assert(
    fc.property(fc.string(), cuts, cuts, (text, firstCuts, secondCuts) => {
      const first = splicesFor(text, firstCuts);
      const middle = applySplices(text, first);
      const second = splicesFor(middle, secondCuts);
      expect(applySplices(text, chainSplices(first, middle, second))).toBe(applySplices(middle, second));
    }),
    runs(500),
  );
});

test.each([
  ['open calls', 'Agent(team_name: "'],
  ['deep nesting', 'Task({ a: ['],
  ['one huge line', 'TeamCreate → `team_name` '],
  ['quotes', '> '],
  ['bare objects', '{ "recipient": '],
])('300 KB of %s ends with a report', (_, piece) => {
  const text = `Spawn a teammate: SendMessage, TeamCreate.\n\n${piece.repeat(300_000 / piece.length)}\n`;
  expect(cli(project({ [COMMAND]: text }), '--dry-run')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 file'),
  });
});

test('the trigger search finds exactly the words that occur, wherever they lie', () => {
  const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(...'abA_(2 ツ'), minLength, maxLength });
  const words = fc.integer({ min: 2, max: 8 }).chain((shortest) => fc.array(text(shortest, 10), { minLength: 1 }));
  fc.assert(
    fc.property(words, fc.array(fc.oneof(text(0, 12), fc.nat())), (triggers, parts) => {
      const file = parts.map((part) => (typeof part === 'string' ? part : triggers[part % triggers.length])).join('');
      const occurring = new Set(triggers.filter((word) => file.includes(word)));
      expect(searchFor(triggers)(Buffer.from(file))).toEqual(occurring);
    }),
    runs(2000),
  );
});
