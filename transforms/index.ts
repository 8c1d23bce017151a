import { compareReleases } from '../src/catalogue/releases.js';
import type { Description, Transform } from '../src/engine/transform.js';
import { pythonSdk } from './2.0.0/python-sdk.js';
import { sdkPackage } from './2.0.0/sdk-package/index.js';
import { argumentsIndex } from './2.1.19/arguments-index.js';
import { positionalArguments } from './2.1.19/positional-arguments.js';
import { teammateVariables } from './2.1.37/teammate-variables.js';
import { taskTool } from './2.1.63/task-tool/index.js';
import { spawnRestrictions } from './2.1.69/spawn-restrictions.js';
import { sendMessage } from './2.1.75/send-message.js';
import { spawnResume } from './2.1.77/spawn-resume.js';
import { remoteFlag } from './2.1.166/remote-flag.js';
import { teammateNames } from './2.1.166/teammate-names.js';
import { outdatedClaims } from './2.1.172/outdated-claims.js';
import { compatNote } from './2.1.178/compat-note/index.js';
import { teamCheck } from './2.1.178/team-check/index.js';
import { teamCreate } from './2.1.178/team-create/index.js';
import { teamDelete } from './2.1.178/team-delete/index.js';
import { teamName } from './2.1.178/team-name/index.js';
import { teamPath } from './2.1.178/team-path.js';
import { teammateMode } from './2.1.179/teammate-mode/index.js';
import { namedIsolation } from './2.1.186/named-isolation.js';
import { mcpDebugFlag } from './2.1.193/mcp-debug-flag.js';
import { mcpMatcher } from './2.1.195/mcp-matcher.js';
import { subagentModel } from './2.1.196/subagent-model.js';
import { spawnResult } from './2.1.198/spawn-result.js';
import { pathRules } from './2.1.210/path-rules.js';
import { spawnMode } from './2.1.212/spawn-mode.js';
import { forkBackground } from './2.1.218/fork-background.js';
import { spawnLimit } from './2.1.224/spawn-limit/index.js';
import { taskListTools } from './2.1.233/task-list-tools.js';
import { todoWrite } from './2.1.233/todo-write.js';
import { sessionEndReason } from './2.1.234/session-end-reason.js';
import { teammateDefaultModel } from './2.1.234/teammate-default-model.js';
import { ruleSyntax } from './2.1.260/rule-syntax.js';
import { pluginRootQuotes } from './2.1.281/plugin-root-quotes.js';
import { remoteControlSandbox } from './2.1.300/remote-control-sandbox.js';
import { actionInputs } from './any-release/action-inputs.js';
import { modelOverride } from './any-release/model-override/index.js';
import { retiredModels } from './any-release/retired-models.js';
import { agentField } from './checks/agent-field.js';
import { agentSkipped } from './checks/agent-skipped.js';
import { agentSteps } from './checks/agent-steps.js';
import { agentTools } from './checks/agent-tools/index.js';
import { agentType } from './checks/agent-type.js';
import { headlessTeams } from './checks/headless-teams.js';
import { hookConfig } from './checks/hook-config.js';
import { hookVariables } from './checks/hook-variables.js';
import { SETTINGS_CHECKS } from './checks/settings.js';
import { teamConfig } from './checks/team-config.js';
import { teamsOff } from './checks/teams-off.js';
import { PARAMETER_TRANSFORMS } from './tables/parameters.js';
import { SETTING_TRANSFORMS } from './tables/settings.js';
import { TOOL_TRANSFORMS } from './tables/tools.js';
import { VARIABLE_TRANSFORMS } from './tables/variables.js';

/** Their order does not matter: each reads the original text, and the engine composes their edits. */
export const TRANSFORMS: readonly Transform[] = [
  pythonSdk,
  sdkPackage,
  argumentsIndex,
  positionalArguments,
  teammateVariables,
  taskTool,
  spawnRestrictions,
  sendMessage,
  spawnResume,
  remoteFlag,
  teammateNames,
  outdatedClaims,
  teamCheck,
  teamCreate,
  teamDelete,
  teamName,
  teamPath,
  teammateMode,
  namedIsolation,
  mcpDebugFlag,
  mcpMatcher,
  subagentModel,
  spawnResult,
  pathRules,
  spawnMode,
  forkBackground,
  spawnLimit,
  taskListTools,
  todoWrite,
  sessionEndReason,
  teammateDefaultModel,
  ruleSyntax,
  pluginRootQuotes,
  remoteControlSandbox,
  actionInputs,
  modelOverride,
  retiredModels,
  agentField,
  agentSkipped,
  agentSteps,
  agentTools,
  agentType,
  headlessTeams,
  hookConfig,
  hookVariables,
  ...SETTINGS_CHECKS,
  teamConfig,
  teamsOff,
  ...PARAMETER_TRANSFORMS,
  ...SETTING_TRANSFORMS,
  ...TOOL_TRANSFORMS,
  ...VARIABLE_TRANSFORMS,
];

/** Everything that has an id, oldest release first. */
export const RULES: readonly Description[] = [...TRANSFORMS, compatNote].sort((a, b) =>
  compareReleases(a.release ?? '0.0.0', b.release ?? '0.0.0'),
);
