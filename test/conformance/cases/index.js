import { commandCases } from './commands.js';
import { doctorCases } from './doctor.js';
import { hookCases } from './hooks.js';
import { initCases } from './init.js';
import { messageCases } from './messages.js';
import { sdkCases } from './sdk.js';
import { settingCases } from './settings.js';
import { spawnCases } from './spawns.js';
import { teamCases } from './teams.js';
import { toolCases } from './tools.js';

/** Transforms that can have no case, each with the reason. */
export const WITHOUT_CASE = {};

const transformCases = [teamCases, messageCases, spawnCases, toolCases, hookCases, settingCases, commandCases, sdkCases]
  .flat()
  .sort((a, b) => a.name.localeCompare(b.name, 'en'));

export const CASES = [...transformCases, ...initCases, ...doctorCases];
