import { agentCases } from './agents.js';
import { commandCases } from './commands.js';
import { defaultCases } from './defaults.js';
import { doctorCases } from './doctor.js';
import { factCases } from './facts.js';
import { finishCases } from './finish.js';
import { guardsOver } from './guards.js';
import { hookCases } from './hooks.js';
import { initCases } from './init.js';
import { lostHookCases } from './lost-hooks.js';
import { messageCases } from './messages.js';
import { olderCases } from './older.js';
import { pluginCases } from './plugin.js';
import { recipeCases } from './recipes.js';
import { refusalCases } from './refusals.js';
import { sdkCases } from './sdk.js';
import { settingCases } from './settings.js';
import { droppedCases } from './settings-dropped.js';
import { spawnCases } from './spawns.js';
import { teamCases } from './teams.js';
import { toolCases } from './tools.js';
import { workflowCases } from './workflows.js';

const ruleCases = [
  teamCases,
  messageCases,
  spawnCases,
  toolCases,
  agentCases,
  hookCases,
  settingCases,
  droppedCases,
  commandCases,
  sdkCases,
  workflowCases,
  defaultCases,
  lostHookCases,
  refusalCases,
  olderCases,
]
  .flat()
  .sort((a, b) => a.name.localeCompare(b.name, 'en'));

const cases = [
  ...ruleCases,
  ...recipeCases,
  ...factCases,
  ...finishCases,
  ...pluginCases,
  ...initCases,
  ...doctorCases,
];

export const CASES = [...cases, ...guardsOver(cases)];
