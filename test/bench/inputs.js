import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURES, readFiles, writeFiles } from '../support/files.js';

import { SHAPES } from './shapes.js';

// Ordinary words, with the near misses that real prompts hold.
const WORDS =
  'the a of to and in for with each file test run check report change branch review result step agent task team user error build code before after when list read write keep small clear commit output config module function name mode model view status lines'.split(
    ' ',
  );

function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function ordinaryMarkdown(random, bytes) {
  const words = (count) => Array.from({ length: count }, () => WORDS[random(WORDS.length)]).join(' ');
  const sentence = () => `${words(6 + random(10)).replace(/^./, (first) => first.toUpperCase())}.`;
  const blocks = [
    () => `## ${sentence().slice(0, -1)}`,
    () => `${sentence()} ${sentence()} Use \`${words(1)}\` — ${sentence()}`,
    () => Array.from({ length: 4 }, (_, index) => `${index + 1}. ${sentence()}`).join('\n'),
    () => Array.from({ length: 4 }, () => `- **${words(2)}**: ${sentence()}`).join('\n'),
    () => `\`\`\`bash\nnpm run ${words(1)} -- --${words(1)} ${random(150)}\n\`\`\``,
    () => `| Step | Result |\n| --- | --- |\n| ${words(3)} | ${words(5)} |`,
  ];
  let text = '';
  while (text.length < bytes) text += `${blocks[random(blocks.length)]()}\n\n`;
  return text;
}

const front = (name) => `---\nname: ${name}\ndescription: Does the work of ${name} when asked\n---\n\n# ${name}\n\n`;
const demo = () => readFiles(join(FIXTURES, 'demo'));

/** Ten files that hold every core pattern. */
const small = () => ({
  ...demo(),
  'CLAUDE.md':
    '# Project\n\nThe members are listed in `~/.claude/teams/{team}/config.json`.\n\nSet `teammateDefaultModel` to save money.\n',
  '.claude/settings.local.json': { teammateMode: 'in_process', teammateDefaultModel: 'sonnet' },
  '.claude/hooks/idle.sh': '#!/bin/bash\nTEAM=$(jq -r .team_name)\n[ "$TEAM" = "tdd" ] || exit 0\nnpm test\n',
  '.claude/commands/release.md': `${front('release')}1. TeamCreate でチームを作成する\n2. 結果をまとめる\n3. TeamDelete でチームを削除する\n`,
});

/** Skills, commands and agents of about 8.6 KB each. One in `everyNth` is stale, and of those one in five holds a whole workflow. */
function many(count, everyNth = 3) {
  const random = randomFrom(count);
  const { '.claude/commands/tdd.md': command, '.claude/settings.json': settings } = demo();
  const workflow = `${command.slice(command.indexOf('1. '))}\nTeamDelete fails while a teammate is still at work.\n`;
  const spawn = 'Use the Task tool:\n\n```\nTask(subagent_type: "Explore", prompt: "Map the module")\n```\n';
  const staleAt = (index) => (index % everyNth ? '' : `${index % (5 * everyNth) ? spawn : workflow}\n`);
  const files = { '.claude/settings.json': settings };
  for (let index = 1; index < count; index++) {
    const name = `item-${index}`;
    const path = [`skills/${name}/SKILL.md`, `commands/${name}.md`, `agents/${name}.md`][random(3)];
    const half = () => ordinaryMarkdown(random, 1000 + random(6300));
    files[`.claude/${path}`] = front(name) + half() + staleAt(index) + half();
  }
  return files;
}

/** One command just under the size limit, which repeats a whole team workflow. */
function dense() {
  const command = demo()['.claude/commands/tdd.md'];
  const workflow = `## Run\n\n${command.slice(command.indexOf('1. '))}\n`;
  const times = Math.floor((4 * 1024 * 1024) / Buffer.byteLength(workflow));
  return { ...demo(), '.claude/commands/tdd.md': workflow.repeat(times) };
}

function writeMonorepo(folder) {
  const source = (index) =>
    `import { base } from './file-0.js';\n\n${`export const value${index} = (input: number): number => base + input * ${index};\n`.repeat(20)}`;
  const own = Object.entries(many(5000, 17));
  writeFiles(folder, { '.gitignore': 'node_modules/\ndist/\n*.log\n', 'package.json': { private: true } });
  for (let pack = 0; pack < 100; pack++) {
    const files = Object.fromEntries(own.slice(pack * 50, pack * 50 + 50));
    for (let index = 0; index < 950; index++) {
      const extension = { 8: 'json', 9: 'css' }[index % 10] ?? 'ts';
      files[`src/part-${index % 38}/file-${index}.${extension}`] = extension === 'json' ? { index } : source(index);
    }
    writeFiles(join(folder, 'packages', `pack-${pack}`), files);
  }
}

/** The folder of a generated input, made on first use. */
export function input(scratch, name) {
  const folder = join(scratch, 'inputs', name.replaceAll(' ', '-'));
  if (existsSync(`${folder}.done`)) return folder;
  const [, shape, units] = /^(.*) x(\d+)$/.exec(name) ?? [];
  if (name === 'monorepo') writeMonorepo(folder);
  else if (name === 'dense') writeFiles(folder, dense());
  else if (shape) writeFiles(folder, SHAPES[shape](Number(units)));
  else writeFiles(folder, name === '10 files' ? small() : many(Number.parseInt(name, 10)));
  writeFileSync(`${folder}.done`, '');
  return folder;
}
