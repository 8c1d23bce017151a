/** The settings that have nothing to record but their `type`, by that type. A `*` stands for every item or member. */
export const PLAIN_SETTINGS: Readonly<Record<string, string>> = {
  string: `
    $schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
    processWrapper attributionProject model prUrlTemplate otelHeadersHelper outputStyle language advisorModel agent
    minimumVersion requiredMinimumVersion requiredMaximumVersion downloadsMirrorUrl timeFormat timeZone
    claudeMd pluginTrustMessage attribution.commit attribution.pr statusLine.command
    permissions.additionalDirectories.*`,
  object: `
    fileSuggestion env permissions skillOverrides worktree statusLine enabledPlugins sandbox spinnerVerbs
    pluginConfigs remote voice autoMode`,
  boolean: `
    respectGitignore wslInheritsWindowsSettings includeCoAuthoredBy
    permissions.blockReadsOutsideWorkingDirectories permissions.blockWritesOutsideWorkingDirectories
    permissions.denyInsteadOfPrompting permissions.webFetchAllowRulesSkipAsk disableAllHooks disableReplyCheck
    workflowKeywordTriggerEnabled bashEditDiffEnabled respondToBashCommands allowAllClaudeAiMcps
    allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin forceRemoteSettingsRefresh
    spinnerTipsEnabled syntaxHighlightingDisabled terminalTitleFromRename alwaysThinkingEnabled fastMode
    promptSuggestionEnabled emojiCompletionEnabled showClearContextOnPlanAccept prefersReducedMotion autoMemoryEnabled
    autoDreamEnabled showThinkingSummaries verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction
    switchModelsOnFlag autoScrollEnabled wheelScrollAccelerationEnabled showTurnDuration showMessageTimestamps
    terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled agentPushNotifEnabled voiceEnabled
    sandbox.enabled sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands`,
  'boolean or null': `
    syncClaudeAiSkills syncClaudeAiPlugins enforceAvailableModels enableAllProjectMcpServers disableClaudeAiConnectors
    disableBundledSkills disableAgentView disableRemoteControl disableWorkflows disableArtifact enableWorkflows
    disableWindowsBashCommandSplit allowManagedHooksOnly allowManagedPermissionRulesOnly
    allowManagedMcpServersOnly disableCommandPluginSources disableSideloadFlags skipWebFetchPreflight
    fastModePerSessionOptIn channelsEnabled skipDangerousModePermissionPrompt autoContinueAtUsageLimit
    fileCheckpointingEnabled remoteControlAtStartup isolatePeerMachines autoUploadSessions skipAutoPermissionPrompt
    useAutoModeDuringPlan`,
  number: `
    cleanupPeriodDays desktopSessionCleanupPeriodDays skillListingBudgetFraction feedbackSurveyRate statusLine.padding`,
  array: `
    permissions.allow permissions.deny permissions.ask permissions.additionalDirectories availableModels
    allowedHttpHookUrls httpHookAllowedEnvVars pluginSuggestionMarketplaces companyAnnouncements allowedChannelPlugins
    sshConfigs claudeMdExcludes sandbox.excludedCommands`,
  'array or null': 'strictKnownMarketplaces allowedMarketplaces blockedMarketplaces',
  'array or string': 'enabledMcpjsonServers disabledMcpjsonServers forceLoginOrgUUID',
  'boolean or array or object': 'enabledPlugins.*',
};
