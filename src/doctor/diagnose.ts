import { compareReleases, NEWEST_RELEASE } from '../catalogue/releases.js';
import { type Finding, failsCheck, worstFirst } from '../model/finding.js';
import { planSurveyed } from '../plan/plan.js';
import { survey } from '../plan/survey.js';
import { TEAM_TRIGGERS } from '../prose/usage.js';
import type { Skipped } from '../workspace/documents.js';
import { installedRelease } from '../workspace/installed.js';
import { layersAt } from '../workspace/layers.js';
import { misspeltFields, modelOf, teammateDefinitions, teammateFields } from './agent-fields.js';
import { toolFindings } from './agent-tools.js';
import { AGENT_PATH, agentFiles } from './agents.js';
import type { Effective } from './check.js';
import { effectiveFlags, settingsFindings, switchedOffFindings } from './flags.js';
import { HEADLESS_TRIGGERS, headlessFindings, teamConfigFindings } from './headless.js';
import { globalConfigFindings, type LastUpdate, lastUpdate, paneFindings } from './machine.js';

export interface DiagnoseOptions {
  /** The folder that Claude Code starts in. Default: the working directory. */
  readonly path?: string;
  readonly cwd?: string;
  /** Where the managed settings are. Default: this system's folder for them. */
  readonly managedFolder?: string;
}

export interface AgentStatus {
  readonly name: string;
  readonly path: string;
  readonly loads: boolean;
  /** As a subagent. */
  readonly starts: boolean;
  readonly model: string;
  readonly source: string;
}

export interface Diagnosis {
  readonly target: string;
  /** `null` if there is no `claude`, or it did not answer. */
  readonly installed: string | null;
  readonly lastUpdate: LastUpdate | null;
  readonly isNewerThanFacts: boolean;
  /** What the main command finds here: all of it, and what fails `--check`. */
  readonly pending: { readonly total: number; readonly failing: number };
  readonly flags: readonly Effective[];
  readonly agents: readonly AgentStatus[];
  readonly findings: readonly Finding[];
  readonly scanned: number;
  readonly skipped: readonly Skipped[];
}

/** Why teams or agents do not work in a folder. Writes nothing, and runs nothing but `claude --version`. */
export async function diagnose({ path = '.', cwd: given, managedFolder }: DiagnoseOptions = {}): Promise<Diagnosis> {
  const surveyed = survey(
    { cwd: given, paths: [path], note: false },
    { triggers: [...HEADLESS_TRIGGERS, ...TEAM_TRIGGERS], path: AGENT_PATH },
  );
  const { cwd, folder, context } = surveyed;
  const layers = layersAt(cwd, folder, managedFolder);
  const examination = { cwd, folder, project: context.project, layers, flags: effectiveFlags(layers) };
  const spawners = teammateDefinitions(examination);
  const agents = (await agentFiles(examination)).map((agent) => {
    const spawner = spawners.get(agent.doc.file);
    const tools = agent.loads ? toolFindings(agent, examination) : [];
    const status = {
      name: agent.name,
      path: agent.doc.path,
      loads: agent.loads,
      starts: agent.loads && !tools.some(({ impact }) => impact === 'error'),
      ...modelOf(agent, examination),
    };
    return {
      status,
      findings: [
        ...(agent.problem ? [agent.problem] : []),
        ...tools,
        ...misspeltFields(agent),
        ...(spawner ? teammateFields(agent, spawner, examination) : []),
      ],
    };
  });
  const checks = [
    settingsFindings,
    switchedOffFindings,
    globalConfigFindings,
    paneFindings,
    headlessFindings,
    teamConfigFindings,
  ];
  const findings = [
    ...checks.flatMap((check) => check(examination)),
    ...agents.flatMap((agent) => agent.findings),
  ].sort(worstFirst);

  const plan = await planSurveyed(surveyed, false);
  const [installed, update] = [installedRelease(), lastUpdate()];
  const running = installed ?? (update?.failed ? update.from : update?.to);
  const isDiagnosed = (file: Skipped): boolean =>
    findings.some(({ rule, path: at }) => rule === 'settings-dropped' && at === file.path);
  return {
    target: plan.target,
    installed: installed ?? null,
    lastUpdate: update ?? null,
    isNewerThanFacts: running !== undefined && compareReleases(running, NEWEST_RELEASE) > 0,
    pending: { total: plan.findings.length, failing: plan.findings.filter(failsCheck).length },
    flags: [...examination.flags.values()],
    agents: agents.map((agent) => agent.status),
    findings,
    scanned: plan.scanned,
    skipped: [...new Map([...layers.unreadable, ...plan.skipped].map((file) => [file.path, file])).values()].filter(
      (file) => !isDiagnosed(file),
    ),
  };
}
