const FAMILIES = [
  { alias: 'haiku' },
  { alias: 'sonnet' },
  { alias: 'opus', isCostly: true },
  { alias: 'fable', isCostly: true },
];

/** All that `model` on a spawn call accepts. */
export const MODEL_ALIASES = FAMILIES.map(({ alias }) => alias);

export const COSTLY_MODELS = FAMILIES.filter(({ isCostly }) => isCostly).map(({ alias }) => alias);

/** The family of an alias, of `opus[1m]` or of a full id; nothing for a placeholder or another vendor's model. */
export function modelFamily(model: string): string | undefined {
  const isModel = /^(?:[a-z]+(?:\[1m\])?|(?:[\w.]+\.)?claude-[\w.:@-]+(?:\[1m\])?|[a-z]+-\d[\d.-]*)$/i.test(model);
  const words = isModel ? model.toLowerCase().split(/\W/) : [];
  return MODEL_ALIASES.find((alias) => words.includes(alias));
}

export interface RetiredModel {
  /** With and without the date, as both are in use. */
  readonly ids: RegExp;
  readonly retired: string;
  readonly alias: string;
  /** Claude Code runs the current model of its family in its place. */
  readonly isRemapped?: boolean;
  /** It still worked when these facts were gathered. */
  readonly isAnnounced?: boolean;
}

export const RETIRED_MODELS: readonly RetiredModel[] = [
  { ids: /^claude-2\.[01]$/, retired: '2025-07-21', alias: 'opus' },
  { ids: /^claude-3-sonnet(?:-20240229)?$/, retired: '2025-07-21', alias: 'sonnet' },
  { ids: /^claude-3-5-sonnet(?:-20240620|-20241022|-latest)?$/, retired: '2025-10-28', alias: 'sonnet' },
  { ids: /^claude-3-opus(?:-20240229|-latest)?$/, retired: '2026-01-05', alias: 'opus' },
  { ids: /^claude-3-7-sonnet(?:-20250219|-latest)?$/, retired: '2026-02-19', alias: 'sonnet' },
  { ids: /^claude-3-5-haiku(?:-20241022|-latest)?$/, retired: '2026-02-19', alias: 'haiku' },
  { ids: /^claude-3-haiku(?:-20240307)?$/, retired: '2026-04-20', alias: 'haiku' },
  { ids: /^claude-sonnet-4(?:-20250514|-0)?$/, retired: '2026-06-15', alias: 'sonnet' },
  { ids: /^claude-opus-4(?:-20250514|-0)?$/, retired: '2026-06-15', alias: 'opus', isRemapped: true },
  { ids: /^claude-opus-4-1(?:-20250805)?$/, retired: '2026-08-05', alias: 'opus', isRemapped: true },
  { ids: /^claude-sonnet-4-5(?:-20250929)?$/, retired: '2026-11-30', alias: 'sonnet' },
  { ids: /^claude-opus-4-5(?:-20251101)?$/, retired: '2027-01-22', alias: 'opus', isAnnounced: true },
];

/** The lead models that are still offered the task-list tools without a variable. */
export const HAS_TASK_TOOLS = /claude-3|opus-4(?:-[0-7])?(?!-?\d\b)\b|sonnet-4|haiku-4/;

/** From this release on, a call's and a definition's model win over CLAUDE_CODE_SUBAGENT_MODEL. */
export const VARIABLE_OUTRANKED_SINCE = '2.1.251';
