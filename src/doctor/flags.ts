import { SETTINGS } from '../catalogue/settings.js';
import { isOn, VARIABLES } from '../catalogue/variables.js';
import type { Finding } from '../model/finding.js';
import { TASK_LIST_TOOL, usesTaskList, usesTeams } from '../prose/usage.js';
import { invalidValue, withFullStop } from '../settings/refusals.js';
import { jsonAt, propertyRange } from '../syntax/json.js';
import { choicesOf, droppedBecause, type Layers } from '../workspace/layers.js';
import { type Effective, type Examination, finding, placeOf } from './check.js';

/** The shell ranks below every settings file. */
export function effectiveFlags(layers: Layers): Map<string, Effective> {
  const resolve = (name: string, path: string[], fromShell?: string): [string, Effective] => {
    const inFiles = choicesOf(layers, path).map(({ doc, value }) => ({
      value,
      source: doc.scope as string,
      path: doc.path,
    }));
    const [winner, ...losers] = [
      ...inFiles,
      ...(fromShell === undefined ? [] : [{ value: fromShell, source: 'shell', path: undefined }]),
    ];
    const overrides = losers
      .filter(({ value }) => value !== winner?.value)
      .map(({ source, path: file }) => file ?? source);
    return [name, { name, value: null, source: 'default', ...winner, overrides }];
  };
  return new Map([
    ...Object.values(VARIABLES).map(({ name }) => resolve(name, ['env', name], process.env[name])),
    ...Object.keys(SETTINGS).map((key) => resolve(key, [key])),
  ]);
}

export const flagValue = ({ flags }: Examination, { name }: { name: string }): string | null =>
  flags.get(name)?.value ?? null;

export const isFlagOn = (examination: Examination, variable: { name: string }): boolean =>
  isOn(flagValue(examination, variable));

export function settingsFindings({ layers }: Examination): Finding[] {
  return layers.files.flatMap((doc) => {
    const dropped = droppedBecause(doc);
    if (dropped) {
      const message = `Claude Code ignores this whole file, deny rules and hooks included, because ${dropped.cause}. Fix that first.`;
      return [finding('settings-dropped', doc, { start: dropped.offset, end: dropped.offset }, 'silent', message)];
    }
    const variables = Object.values(VARIABLES).flatMap((variable) => {
      const [outside, inside] = [jsonAt(doc, [variable.name]), jsonAt(doc, ['env', variable.name])];
      const problem = inside && invalidValue(variable, String(inside.value));
      return [
        ...(outside
          ? [
              finding(
                'flag-outside-env',
                doc,
                propertyRange(outside),
                inside ? 'stale' : 'silent',
                `${variable.name} does nothing at the top level. Move it under "env".`,
              ),
            ]
          : []),
        ...(inside && problem
          ? [
              finding(
                'flag-value',
                doc,
                propertyRange(inside),
                'silent',
                `This value of ${variable.name} does not work: ${withFullStop(problem)}`,
              ),
            ]
          : []),
      ];
    });
    const keys = Object.entries(SETTINGS).flatMap(([key, { values }]) => {
      const node = jsonAt(doc, [key]);
      const message = `This value of ${key} is invalid, so Claude Code stops at start-up to say so. Use ${Object.keys(values).join(', ')}.`;
      return node && !Object.hasOwn(values, node.value)
        ? [finding('flag-value', doc, propertyRange(node), 'error', message)]
        : [];
    });
    return [...variables, ...keys];
  });
}

export function switchedOffFindings(examination: Examination): Finding[] {
  const { documents } = examination.project;
  const why = ({ name }: { name: string }): string => {
    const flag = examination.flags.get(name);
    return flag?.value === null ? `nothing sets ${name}` : `${flag?.path ?? 'the shell'} leaves ${name} off`;
  };
  const teamFile = isFlagOn(examination, VARIABLES.teams) ? undefined : documents.find(usesTeams);
  const taskFile = isFlagOn(examination, VARIABLES.taskTools) ? undefined : documents.find(usesTaskList);
  return [
    ...(teamFile
      ? [
          finding(
            'teams-off',
            teamFile,
            placeOf(teamFile, /[Tt]eammate|TeamCreate|[Aa]gent [Tt]eam/),
            'silent',
            `This uses agent teams, but ${why(VARIABLES.teams)}, so its teammates start as plain subagents. \`cc-migrate init --preset teams\` turns them on.`,
          ),
        ]
      : []),
    ...(taskFile
      ? [
          finding(
            'teams-off',
            taskFile,
            placeOf(taskFile, TASK_LIST_TOOL),
            'silent',
            `This uses the shared task list, but ${why(VARIABLES.taskTools)}, so current models are not offered it. \`cc-migrate init --task-tools\` turns it on.`,
          ),
        ]
      : []),
  ];
}
