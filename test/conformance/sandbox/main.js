// The first process in the namespaces. Reads `job.json` in the given folder and writes `report.json` beside it.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { runHeadless } from './headless.js';
import { serveMessages } from './mock-api.js';
import { scriptedModel } from './scripted-model.js';
import { runInTerminal } from './terminal.js';

if (process.pid !== 1 || Object.keys(networkInterfaces()).some((name) => name !== 'lo'))
  throw new Error('A release may run only in its own PID namespace, with no network but loopback.');

const [root] = process.argv.slice(2);
const { command, env, scripts, interactive, limitMs } = JSON.parse(readFileSync(join(root, 'job.json'), 'utf8'));
const model = scriptedModel(scripts);
const options = { cwd: join(root, 'project'), env: { ...env, ANTHROPIC_BASE_URL: await serveMessages(model.answer) } };

const outcome = interactive
  ? await runInTerminal(command, options, () => model.isDone('lead'), limitMs)
  : await runHeadless(command, options, limitMs);

const teamsFolder = join(env.HOME, '.claude', 'teams');
const teams = existsSync(teamsFolder) ? readdirSync(teamsFolder) : [];
writeFileSync(join(root, 'report.json'), JSON.stringify({ ...outcome, agents: model.agents, teams }));
process.exit(0);
