/** Each valid `teammateMode`, with the release that brought it. */
export const TEAMMATE_MODES: Readonly<Record<string, string>> = {
  'in-process': '2.1.32',
  auto: '2.1.32',
  tmux: '2.1.32',
  iterm2: '2.1.186',
};

/** Keys that Claude Code no longer reads, with the release that dropped each. */
export const FORMER_SETTINGS = {
  teammateDefaultModel: '2.1.234',
  keybindingFlavor: '2.1.261',
  taskOutputMaxChars: '2.1.277',
  pluginDigests: '2.1.324',
  feedbackDrafts: '2.1.347',
  permissionExplainerEnabled: '2.1.257',
} as const;

export type FormerSettingName = keyof typeof FORMER_SETTINGS;
