// Permission rules, MCP servers and plugin manifests that the release refuses.
import assert from 'node:assert/strict';
import { onlyAfter, refused, worked } from '../harness/expect.js';
import { session } from '../harness/session.js';
import { AS_PLUGIN, COMMAND, call, MCP_SERVER, SETTINGS, WITH_STARTUP, write } from '../harness/steps.js';
import { fixed, reported } from '../harness/transform-case.js';

const MANIFEST = '.claude-plugin/plugin.json';
const WITH_SERVERS = { enableAllProjectMcpServers: true };
/** The sandbox has no server there. One that is listed has loaded, whether or not it connects. */
const REMOTE = { url: 'http://127.0.0.1:9/mcp' };

const asPlugin = (files) => ({ files, args: [...AS_PLUGIN, ...WITH_STARTUP] });
const hasLoadedKit = ({ startup }) => startup.plugins.some(({ name }) => name === 'kit');
const serversOf = ({ startup }) => startup.mcp_servers.map(({ name }) => name);

export const refusalCases = [
  fixed(
    'allow-wildcard/setting',
    '`mcp__*` opens a dialog and approves nothing; a rule for the server approves its tool',
    {
      [SETTINGS]: { ...WITH_SERVERS, permissions: { allow: ['mcp__*'] } },
      '.mcp.json': { mcpServers: { docs: MCP_SERVER } },
    },
    async ({ before, both }) => {
      assert.match((await session({ files: before, interactive: true })).screen, /Settings Warning/);
      const [old, now] = await both((files) => ({ files, steps: [call('mcp__docs__ping')] }));
      refused(old.lead.calls[0], /haven't granted/);
      worked(now.lead.calls[0], /pong/);
    },
  ),

  reported(
    'rule-syntax/refused',
    'The release skips just the rules that are reported as skipped, and warns of the other',
    async ({ before, findings }) => {
      const { stderr } = await session({ files: before });
      const lines = before[SETTINGS].split('\n');
      const skipped = findings
        .filter(({ impact }) => impact === 'error')
        .map(({ line }) => /"(.*)"/.exec(lines[line - 1])[1]);
      assert.deepEqual(stderr.match(/(?<=Invalid permission rule ").*?(?=" was skipped)/g).sort(), skipped.sort());
      assert.match(stderr, /Bash\(git \* main\) has a wildcard/);
    },
  ),

  fixed(
    'path-rules/command',
    "With `Write(path)` in `allowed-tools`, a command's write is refused; with `Edit(path)` it is made",
    { [COMMAND]: '---\nallowed-tools: Write(reports/**)\n---\nSave it.\n' },
    async ({ both }) => {
      const reports = await both((files) => ({ files, prompt: '/run', steps: [write('reports/a.txt')] }));
      onlyAfter(reports, ({ files }) => files['reports/a.txt']);
    },
  ),

  fixed(
    'mcp-server/url',
    'A server with a `url` alone is not listed; with its `type` it is',
    { [SETTINGS]: WITH_SERVERS, '.mcp.json': { mcpServers: { docs: REMOTE } } },
    async ({ both }) =>
      assert.deepEqual((await both((files) => ({ files, args: WITH_STARTUP }))).map(serversOf), [[], ['docs']]),
  ),

  reported(
    'mcp-server/others',
    'No server loads from a settings file, with the type `sdk`, or with a list as its command',
    {
      [SETTINGS]: { ...WITH_SERVERS, mcpServers: { mail: MCP_SERVER } },
      '.mcp.json': {
        mcpServers: { inner: { type: 'sdk', name: 'inner' }, listed: { command: ['node'] }, fine: MCP_SERVER },
      },
    },
    async ({ before, findings }) => {
      assert.equal(findings.length, 3);
      assert.deepEqual(serversOf(await session({ files: before, args: WITH_STARTUP })), ['fine']);
    },
  ),

  fixed(
    'mcp-server/manifest',
    'In a manifest, a `url` alone stops the whole plugin',
    { [MANIFEST]: { name: 'kit', mcpServers: { docs: REMOTE } } },
    async ({ both }) => onlyAfter(await both(asPlugin), hasLoadedKit),
  ),

  fixed(
    'plugin-manifest/paths',
    'The plugin does not load; rewritten, it has its agents and its command',
    async ({ both }) => {
      const reports = await both(asPlugin);
      onlyAfter(reports, hasLoadedKit);
      const { agents, slash_commands: commands } = reports[1].startup;
      assert.deepEqual([...agents, ...commands].filter((name) => name.startsWith('kit:')).sort(), [
        'kit:a',
        'kit:b',
        'kit:go',
      ]);
    },
  ),

  reported(
    'plugin-manifest/name',
    'A space in its name stops the plugin',
    { [MANIFEST]: { name: 'my kit' } },
    async ({ before }) =>
      assert.match((await session(asPlugin(before))).startup.plugin_errors[0].message, /cannot contain spaces/),
  ),
];
