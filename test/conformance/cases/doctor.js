import assert from 'node:assert/strict';
import { runProduct } from '../harness/product.js';
import { session } from '../harness/session.js';
import { AS_PLUGIN, agentCall, marked, SETTINGS, WITH_STARTUP } from '../harness/steps.js';
import { AGENT_SAMPLES } from './agent-samples.js';

const SAMPLES = Object.entries(AGENT_SAMPLES).map(([file, sample]) => ({ file, name: file, ...sample }));

function verdict(loads, starts) {
  if (!loads) return 'does not load';
  return starts ? 'starts' : 'loads but cannot start';
}

const doctorCase = (name, where, { folder = '.claude/agents', prefix = '', args = [], extraFiles }) => ({
  name: `doctor/${name}`,
  kind: 'agrees',
  shows: `\`loads\` and \`starts\` match the release for ${SAMPLES.length} agent files ${where}`,
  async run() {
    const pathOf = ({ file }) => `${folder}/${file}.md`;
    const files = { ...extraFiles, ...Object.fromEntries(SAMPLES.map((sample) => [pathOf(sample), sample.text])) };
    const predicted = JSON.parse((await runProduct(['doctor', '--format', 'json'], files)).stdout).agents;
    // In the background, as by default. A headless session ends only when its subagents have.
    const steps = SAMPLES.map(({ file, name }) => marked(agentCall({ subagent_type: prefix + name }), file));
    const { startup, agents } = await session({ files, args: [...WITH_STARTUP, ...args], steps });
    assert(agents.plain, 'not even the plain agent started');

    const disagreements = SAMPLES.flatMap((sample) => {
      const status = predicted.find(({ path }) => path === pathOf(sample));
      const said = status ? verdict(status.loads, status.starts) : 'nothing';
      const seen = verdict(startup.agents.includes(prefix + sample.name), sample.file in agents);
      return said === seen ? [] : [`${sample.file}: doctor says "${said}", but it ${seen}`];
    });
    assert(disagreements.length === 0, disagreements.join('\n'));
  },
});

const withVariables = (env) => ({ extraFiles: { [SETTINGS]: { env } } });

export const doctorCases = [
  doctorCase('project', 'in a project', {}),
  doctorCase('plugin', 'in a plugin', {
    folder: 'agents',
    prefix: 'crew:',
    args: AS_PLUGIN,
    extraFiles: { '.claude-plugin/plugin.json': { name: 'crew' } },
  }),
  doctorCase(
    'task-tools',
    'with the task tools on and a depth of 1',
    withVariables({ CLAUDE_CODE_ENABLE_TODO_TOOLS: '1', CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH: '1' }),
  ),
  doctorCase(
    'foreground',
    'with the task tools on and background tasks off',
    withVariables({ CLAUDE_CODE_ENABLE_TODO_TOOLS: '1', CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' }),
  ),
];
