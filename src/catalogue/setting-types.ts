/**
 * The settings keys at which a value of another JSON type makes Claude Code drop the whole file. The types are those of
 * `Settings` in the Agent SDK's type file, widened where the release takes more. `npm run conformance` reports drift.
 * A `*` stands for every item or member.
 */
export const KEYS_BY_TYPE: Readonly<Record<string, string>> = {
  string:
    '$schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh processWrapper attributionProject permissions.defaultMode permissions.disableBypassPermissionsMode permissions.disableAutoMode model workflowSizeGuideline defaultShell prUrlTemplate parentSettingsBehavior managedSourcesBehavior otelHeadersHelper outputStyle language feedbackDrafts advisorModel agent autoUpdatesChannel minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl plansDirectory tui timeFormat timeZone autoMemoryDirectory disableAutoMode claudeMd pluginTrustMessage daemonColdStart defaultView attribution.commit attribution.pr statusLine.type statusLine.command permissions.additionalDirectories.*',
  object:
    'fileSuggestion env permissions modelOverrides skillOverrides worktree statusLine enabledPlugins sandbox spinnerVerbs pluginConfigs remote voice autoMode',
  boolean:
    'respectGitignore syncClaudeAiSkills syncClaudeAiPlugins wslInheritsWindowsSettings includeCoAuthoredBy includeGitInstructions permissions.blockReadsOutsideWorkingDirectories permissions.blockWritesOutsideWorkingDirectories permissions.denyInsteadOfPrompting permissions.webFetchAllowRulesSkipAsk enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors disableBundledSkills disableAllHooks disableReplyCheck disableAgentView disableRemoteControl disableWorkflows disableArtifact enableArtifact enableWorkflows workflowKeywordTriggerEnabled disableSkillShellExecution disableWindowsBashCommandSplit bashEditDiffEnabled respondToBashCommands allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp disableCommandPluginSources disableSideloadFlags allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh skipWebFetchPreflight spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode fastModePerSessionOptIn promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept channelsEnabled prefersReducedMotion autoMemoryEnabled autoDreamEnabled showThinkingSummaries skipDangerousModePermissionPrompt verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction switchModelsOnFlag autoContinueAtUsageLimit autoScrollEnabled wheelScrollAccelerationEnabled fileCheckpointingEnabled showTurnDuration showMessageTimestamps terminalProgressBarEnabled todoFeatureEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions inputNeededNotifEnabled agentPushNotifEnabled skipAutoPermissionPrompt useAutoModeDuringPlan voiceEnabled sandbox.enabled sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands',
  number:
    'cleanupPeriodDays desktopSessionCleanupPeriodDays skillListingMaxDescChars skillListingBudgetFraction feedbackSurveyRate statusLine.padding',
  'boolean or object': 'attribution',
  array:
    'permissions.allow permissions.deny permissions.ask permissions.additionalDirectories fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars strictKnownMarketplaces allowedMarketplaces blockedMarketplaces pluginSuggestionMarketplaces companyAnnouncements allowedChannelPlugins sshConfigs claudeMdExcludes sandbox.excludedCommands',
  'array or string': 'enabledMcpjsonServers disabledMcpjsonServers forceLoginOrgUUID',
  'boolean or string': 'disableDeepLinkRegistration',
  'boolean or array or object': 'enabledPlugins.*',
};

/** Of those, the keys that take `null` for "not set". */
export const NULLABLE_KEYS =
  'disableDeepLinkRegistration blockedMarketplaces allowedMarketplaces strictKnownMarketplaces useAutoModeDuringPlan skipAutoPermissionPrompt autoUploadSessions isolatePeerMachines remoteControlAtStartup fileCheckpointingEnabled autoContinueAtUsageLimit skipDangerousModePermissionPrompt channelsEnabled fastModePerSessionOptIn skipWebFetchPreflight disableCommandPluginSources disableSideloadFlags allowManagedPermissionRulesOnly allowManagedMcpServersOnly allowManagedHooksOnly disableWindowsBashCommandSplit disableSkillShellExecution enableWorkflows enableArtifact disableArtifact disableWorkflows disableAgentView disableRemoteControl disableBundledSkills disableClaudeAiConnectors enableAllProjectMcpServers enforceAvailableModels syncClaudeAiPlugins syncClaudeAiSkills disableAutoMode feedbackDrafts';

/** The keys at which any other text drops the file too. */
export const VALUES_BY_KEY: Readonly<Record<string, string>> = {
  'permissions.defaultMode': 'acceptEdits auto bypassPermissions default dontAsk plan manual',
  'permissions.disableBypassPermissionsMode': 'disable',
  'permissions.disableAutoMode': 'disable',
  workflowSizeGuideline: 'unrestricted small medium large',
  defaultShell: 'bash powershell',
  parentSettingsBehavior: 'first-wins merge',
  managedSourcesBehavior: 'first-wins merge',
  feedbackDrafts: 'notify quiet off',
  autoUpdatesChannel: 'latest stable rc',
  tui: 'default fullscreen',
  disableAutoMode: 'disable',
  daemonColdStart: 'transient ask',
  disableDeepLinkRegistration: 'disable',
  defaultView: 'chat transcript',
  'statusLine.type': 'command',
};

/** Each type of hook, with the member that must hold its text. */
export const HOOK_TYPES: Readonly<Record<string, string>> = {
  command: 'command',
  prompt: 'prompt',
  agent: 'prompt',
  http: 'url',
  mcp_tool: 'tool',
};

/** The events whose hooks can refuse something. A faulty one drops the file; elsewhere only that hook is lost. */
export const STRICT_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand'];
