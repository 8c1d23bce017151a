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
const { command, env, scripts, leadHears, user, interactive, limitMs } = JSON.parse(
  readFileSync(join(root, 'job.json'), 'utf8'),
);
const model = scriptedModel(scripts, leadHears);
const url = await serveMessages(model.answer);
// Whatever else a release would fetch goes to the mock too, which hangs up on it.
const addresses = { ANTHROPIC_BASE_URL: url, HTTPS_PROXY: url, NO_PROXY: '127.0.0.1' };
const options = { cwd: join(root, 'project'), env: { ...env, ...addresses } };

const outcome = interactive
  ? await runInTerminal(command, options, limitMs, user, () => model.isDone('lead'))
  : await runHeadless(command, options, limitMs);

const teamsFolder = join(env.HOME, '.claude', 'teams');
const teams = existsSync(teamsFolder) ? readdirSync(teamsFolder) : [];
writeFileSync(join(root, 'report.json'), JSON.stringify({ ...outcome, agents: model.agents, teams }));
process.exit(0);
