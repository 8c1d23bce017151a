import { describe, expect, test } from 'vitest';
import { survey } from '../src/plan/survey.js';
import { project } from './support/files.js';

const agent = (name, body = 'Help.') => `---\nname: ${name}\ndescription: Helps\n---\n${body}\n`;
const pathsOf = (docs) => docs.map(({ path }) => path);
const projectOf = (files, paths) => survey({ cwd: project(files), paths }).context.project;
const filesByName = (found) => Object.fromEntries(found.workflows().map(({ name, files }) => [name, pathsOf(files)]));

const PLUGIN = {
  '.claude-plugin/plugin.json': { name: 'kit' },
  'README.md': 'A kit.\n',
  'hooks/hooks.json': {
    hooks: { Stop: [{ hooks: [{ type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh"' }] }] },
  },
  'hooks/stop.sh': 'true\n',
  'skills/ship/SKILL.md': 'Have the `packer` agent do it. For notes, see commands/notes.md.\n',
  'skills/ship/steps.md': 'Weigh it.\n',
  'commands/notes.md': 'Follow skills/ship/steps.md.\n',
  'agents/packer.md': agent('packer', 'Read references/boxes.md.'),
  'agents/idler.md': agent('idler'),
  'references/boxes.md': 'Use small ones.\n',
};

describe('workflows', () => {
  test('each reaches its folder, its agents and what those read; the rest share one', () => {
    expect(filesByName(projectOf(PLUGIN))).toEqual({
      '/kit:ship': ['skills/ship/SKILL.md', 'skills/ship/steps.md', 'agents/packer.md', 'references/boxes.md'],
      '/kit:notes': ['commands/notes.md', 'skills/ship/steps.md'],
      'plugin kit': expect.arrayContaining(['agents/idler.md', 'hooks/hooks.json', 'hooks/stop.sh']),
    });
  });

  test('a file leads to its own skill first, with its hooks and its README', () => {
    const found = projectOf(PLUGIN, ['skills/ship/steps.md']);
    const [own, other] = found.workflowsOf(found.documents[0]);
    expect([own.name, other.name]).toEqual(['/kit:ship', '/kit:notes']);
    expect(pathsOf(own.config)).toEqual(['.claude-plugin/plugin.json', 'hooks/hooks.json', 'hooks/stop.sh']);
    expect(pathsOf(own.setupDocs)).toEqual(['README.md']);
  });

  test.each([
    'Agent(subagent_type: "scout", prompt: "Look")',
    'Ask @agent-scout.',
    'Spawn **scout** first.',
    '`scout` サブエージェントを起動する。',
    'scout 에이전트를 실행한다.',
    '启动 scout 子代理。',
    'Lanza el agente `scout`.',
  ])('%s reaches the agent', (text) => {
    const found = projectOf({ '.claude/commands/go.md': text, '.claude/agents/scout.md': agent('scout') });
    expect(filesByName(found)).toEqual({ '/go': ['.claude/commands/go.md', '.claude/agents/scout.md'] });
  });

  test('a revision has the new texts and the new files, and leaves the original as it was', () => {
    const found = projectOf(PLUGIN);
    const [entry] = found.workflows().find(({ name }) => name === '/kit:notes').files;
    const idler = found.agentFor(entry, 'idler');
    const added = { ...idler, file: idler.file.replace('idler', 'new'), path: 'agents/new.md', text: agent('new') };
    const revised = found.revised([{ ...entry, text: 'Spawn `kit:new`.\n' }]).revised([added]);
    expect(filesByName(revised)['/kit:notes']).toEqual(['commands/notes.md', 'agents/new.md']);
    expect(found.agentFor(entry, 'new')).toBeUndefined();
  });
});
