import { agentFile } from '../harness/steps.js';

const frontmatter = (...lines) => ['---', ...lines, '---', 'Work.', ''].join('\n');
const crlf = (text) => text.replaceAll('\n', '\r\n');
const withFields = (name, ...fields) => ({ [name]: { text: agentFile(name, ...fields) } });

/** Agent files by file name. `name` is what the frontmatter calls the agent, where that differs. */
export const AGENT_SAMPLES = {
  ...withFields('plain'),
  'no-name': { text: frontmatter('description: Works') },
  'no-description': { text: frontmatter('name: no-description') },
  'no-frontmatter': { text: 'You are a reviewer.\n' },
  'blank-first-line': { text: `\n${agentFile('blank-first-line')}` },
  unclosed: { text: '---\nname: unclosed\ndescription: Works\n\nWork.\n' },
  'colon-in-name': { name: 'crew:reviewer', text: agentFile('crew:reviewer') },
  'leading-dash': { name: '-dash', text: agentFile('-dash') },
  'colon-in-description': { text: frontmatter('name: colon-in-description', 'description: Use when: tests fail') },
  'unindented-description': {
    text: frontmatter('name: unindented-description', 'description: Reviews code', 'and then reports on it'),
  },
  bom: { text: `\uFEFF${agentFile('bom')}` },
  crlf: { text: crlf(agentFile('crlf', 'tools: Read')) },
  'crlf-and-colon': { text: crlf(frontmatter('name: crlf-and-colon', 'description: Use when: tests fail')) },
  ...withFields('tab-list', 'tools:', '\t- Read', '\t- Bash'),
  ...withFields('duplicate-good-last', 'tools: TeamCreate', 'tools: Read'),
  ...withFields('duplicate-bad-last', 'tools: Read', 'tools: TeamCreate'),
  ...withFields('two-hints', 'argument-hint: [a] [b]'),
  ...withFields('only-typo', 'tools: Raed'),
  ...withFields('only-lower-case', 'tools: read, bash'),
  ...withFields('only-removed', 'tools: TeamCreate, TaskOutput'),
  ...withFields('some-removed', 'tools: TeamCreate, Read'),
  ...withFields('only-alias', 'tools: KillShell'),
  ...withFields('only-ask', 'tools: AskUserQuestion'),
  ...withFields('only-task-create', 'tools: TaskCreate'),
  ...withFields('only-todo-write', 'tools: TodoWrite'),
  ...withFields('only-cron', 'tools: CronList'),
  ...withFields('only-agent', 'tools: Agent'),
  ...withFields('only-glob', 'tools: Glob'),
  ...withFields('all-disallowed', 'tools: Read', 'disallowedTools: Read'),
  ...withFields('disallowed-or-removed', 'tools: Read, TeamCreate', 'disallowedTools: Read'),
  ...withFields('empty-tools', 'tools:'),
  ...withFields('empty-list', 'tools: []'),
  ...withFields('allowed-tools', 'allowed-tools: TeamCreate'),
};
