// The checks on agent definitions.

import assert from 'node:assert/strict';
import { callsIn } from '../harness/calls.js';
import { NO_SUCH_TOOL, offered, onlyAfter, refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import {
  AS_PLUGIN,
  agent,
  agentCall,
  agentFile,
  COMMAND,
  commandHook,
  MCP_SERVER,
  PLUGIN,
  send,
  spawned,
  spawnTeammate,
  subagent,
  TEAM_SESSION,
  write,
} from '../harness/steps.js';
import { fixed, reported } from '../harness/transform-case.js';

const SCOUT = '.claude/agents/scout.md';
const spawnScout = (files) => ({ files, steps: [subagent('scout')] });
const startsOnlyAfter =
  (reason) =>
  async ({ both }) => {
    const [old, now] = await both(spawnScout);
    refused(old.lead.calls[0], reason);
    worked(now.lead.calls[0]);
  };

const PING = 'mcp__own__ping';
const OWN_SERVER = `mcpServers: ${JSON.stringify([{ own: MCP_SERVER }])}`;

export const agentCases = [
  fixed(
    'agent-field/key',
    'With `allowed-tools` an agent has every tool; with `tools`, those listed',
    agent('scout', 'allowed-tools: Read'),
    async ({ both }) => {
      const [old, now] = await both(spawnScout);
      offered(old.agents.scout, 'Bash');
      assert.deepEqual(now.agents.scout.tools, ['Read']);
    },
  ),

  reported(
    'agent-field/plugin',
    "`hooks`, `mcpServers` and `permissionMode` do nothing in a plugin's agent, and apply in a project's",
    {
      ...PLUGIN,
      'agents/scout.md': agentFile(
        'scout',
        'permissionMode: acceptEdits',
        OWN_SERVER,
        `hooks: ${JSON.stringify({ PreToolUse: commandHook('touch fired') })}`,
      ),
    },
    async ({ before, findings }) => {
      assert.equal(findings.length, 3);
      const children = { scout: [write('made.txt')] };
      const reports = [
        await session({ files: before, args: AS_PLUGIN, steps: [subagent('kit:scout', 'scout')], children }),
        await session({ ...spawnScout({ [SCOUT]: before['agents/scout.md'] }), children }),
      ];
      for (const path of ['fired', 'made.txt']) onlyAfter(reports, ({ files }) => path in files);
      onlyAfter(reports, ({ agents }) => agents.scout.tools.includes(PING));
    },
  ),

  reported(
    'agent-field/teammate',
    '`skills` and `mcpServers` do nothing for a teammate, and apply to a subagent',
    {
      ...agent('scout', 'skills: [style]', OWN_SERVER),
      '.claude/skills/style/SKILL.md': '---\ndescription: Style\n---\nUse tabs.\n',
      [COMMAND]:
        'Spawn a teammate: Agent({ name: "a", subagent_type: "scout", description: "Work", prompt: "Work" })\n',
    },
    async ({ before, findings }) => {
      assert.equal(findings.length, 2);
      const steps = [
        ...spawnTeammate('a', { subagent_type: 'scout' }),
        ...spawned(agentCall({ subagent_type: 'scout' }), 'b'),
      ];
      const { a, b } = (await session({ ...TEAM_SESSION, files: before, steps })).agents;
      onlyAfter([a, b], ({ heard, instructions }) => (heard + instructions).includes('Use tabs.'));
      onlyAfter([a, b], ({ tools }) => tools.includes(PING));
    },
  ),

  reported(
    'agent-field/bypass',
    'With `bypassPermissions` in its definition, an agent of a session in the default mode may not write',
    agent('scout', 'permissionMode: bypassPermissions'),
    async ({ before }) => {
      const { agents } = await session({ ...spawnScout(before), children: { scout: [write('made.txt')] } });
      refused(agents.scout.calls[0], /permission/i);
    },
  ),

  fixed(
    'agent-skipped/blank-line',
    'With a blank first line the agent is not found; without it, it starts',
    { [SCOUT]: `\n${agentFile('scout')}` },
    startsOnlyAfter(/not found/),
  ),

  ...[
    ['typo', 'Raed'],
    ['comma', 'Read、Grep'],
    ['all', 'all'],
  ].map(([name, tools]) =>
    fixed(
      `agent-tools/${name}`,
      `With \`tools: ${tools}\` the spawn is refused; rewritten, it starts`,
      agent('scout', `tools: ${tools}`),
      startsOnlyAfter(/zero tools/),
    ),
  ),

  reported(
    'agent-tools/pattern',
    '`Bash(rm *)` in `disallowedTools` takes all of Bash away',
    agent('scout', 'disallowedTools: Bash(rm *)'),
    agent('scout'),
    async ({ both }) => onlyAfter(await both(spawnScout), ({ agents }) => agents.scout.tools.includes('Bash')),
  ),

  reported(
    'agent-steps/unlisted',
    'A step with a tool that the agent does not list fails, and works once it is listed',
    ...['Read', 'Read, SendMessage'].map((tools) => ({
      [SCOUT]: `${agentFile('scout', `tools: ${tools}`)}\nUse SendMessage to report.\n`,
      [COMMAND]: 'Agent({ subagent_type: "scout", description: "Work", prompt: "Work" })\n',
    })),
    async ({ both }) => {
      const [old, now] = await both((files) => ({
        files,
        steps: spawned(agentCall({ subagent_type: 'scout' }), 'scout'),
        children: { scout: [send('main', 'Found')] },
      }));
      refused(old.agents.scout.calls[0], NO_SUCH_TOOL);
      worked(now.agents.scout.calls[0]);
    },
  ),

  fixed(
    'agent-type/names',
    "A plugin's agent is not found by its bare name or its file's name; the registered name starts it",
    {
      ...PLUGIN,
      'agents/finder.md': agentFile('scout'),
      'commands/run.md': ['scout', 'kit:finder']
        .map((type) => `Agent({ subagent_type: "${type}", description: "Work", prompt: "Work" })\n`)
        .join(''),
    },
    async ({ both }) => {
      const [old, now] = await both((files) => ({ files, args: AS_PLUGIN, steps: callsIn(files['commands/run.md']) }));
      for (const made of old.lead.calls) refused(made, /not found/);
      for (const made of now.lead.calls) worked(made);
    },
  ),

  fixed(
    'agent-type/teammate',
    "A teammate of an unknown type starts with no error and without the definition's limits; the registered name applies them",
    {
      ...PLUGIN,
      'agents/scout.md': agentFile('scout', 'tools: Read'),
      'commands/run.md': 'Agent({ name: "a", subagent_type: "scout", description: "Work", prompt: "Work" })\n',
    },
    async ({ both }) => {
      const reports = await both((files) => ({
        ...TEAM_SESSION,
        files,
        args: AS_PLUGIN,
        steps: spawned(callsIn(files['commands/run.md'])[0], 'a'),
      }));
      onlyAfter(reports, ({ agents }) => !agents.a.tools.includes('Bash'));
    },
  ),
];
