import { compareReleases } from '../src/catalogue/releases.js';
import type { Description, Transform } from '../src/engine/transform.js';
import { sdkPackage } from './2.0.0/sdk-package.js';
import { argumentsIndex } from './2.1.19/arguments-index.js';
import { teammateVariables } from './2.1.37/teammate-variables.js';
import { taskTool } from './2.1.63/task-tool.js';
import { spawnRestrictions } from './2.1.69/spawn-restrictions.js';
import { sendMessage } from './2.1.75/send-message.js';
import { spawnResume } from './2.1.77/spawn-resume.js';
import { remoteFlag } from './2.1.166/remote-flag.js';
import { teammateNames } from './2.1.166/teammate-names.js';
import { compatNote } from './2.1.178/compat-note.js';
import { teamCheck } from './2.1.178/team-check.js';
import { teamCreate } from './2.1.178/team-create.js';
import { teamDelete } from './2.1.178/team-delete.js';
import { teamName } from './2.1.178/team-name.js';
import { teamPath } from './2.1.178/team-path.js';
import { teammateMode } from './2.1.179/teammate-mode.js';
import { namedIsolation } from './2.1.186/named-isolation.js';
import { mcpDebugFlag } from './2.1.193/mcp-debug-flag.js';
import { mcpMatcher } from './2.1.195/mcp-matcher.js';
import { subagentModel } from './2.1.196/subagent-model.js';
import { pathRules } from './2.1.210/path-rules.js';
import { spawnMode } from './2.1.212/spawn-mode.js';
import { spawnLimit } from './2.1.224/spawn-limit.js';
import { taskListTools } from './2.1.233/task-list-tools.js';
import { sessionEndReason } from './2.1.234/session-end-reason.js';
import { teammateDefaultModel } from './2.1.234/teammate-default-model.js';
import { modelOverride } from './any-release/model-override.js';
import { retiredModels } from './any-release/retired-models.js';
import { PARAMETER_TRANSFORMS } from './tables/parameters.js';
import { SETTING_TRANSFORMS } from './tables/settings.js';
import { TOOL_TRANSFORMS } from './tables/tools.js';
import { VARIABLE_TRANSFORMS } from './tables/variables.js';

export { compatNote };

/** Their order does not matter: each reads the original text, and the engine composes their edits. */
export const TRANSFORMS: readonly Transform[] = [
  sdkPackage,
  remoteFlag,
  teammateNames,
  teamCheck,
  teamCreate,
  teamDelete,
  teamName,
  teamPath,
  teammateMode,
  namedIsolation,
  argumentsIndex,
  mcpDebugFlag,
  mcpMatcher,
  subagentModel,
  pathRules,
  spawnMode,
  spawnLimit,
  taskListTools,
  sessionEndReason,
  teammateDefaultModel,
  teammateVariables,
  taskTool,
  spawnRestrictions,
  sendMessage,
  spawnResume,
  modelOverride,
  retiredModels,
  ...PARAMETER_TRANSFORMS,
  ...SETTING_TRANSFORMS,
  ...TOOL_TRANSFORMS,
  ...VARIABLE_TRANSFORMS,
];

/** Everything that has an id, oldest release first. */
export const RULES: readonly Description[] = [...TRANSFORMS, compatNote].sort((a, b) =>
  compareReleases(a.release ?? '0.0.0', b.release ?? '0.0.0'),
);
