import { compareReleases, NEWEST_RELEASE } from '../catalogue/releases.js';
import { inspect } from '../engine/inspect.js';
import type { Document } from '../model/document.js';
import { type Finding, failsCheck, worstFirst } from '../model/finding.js';
import { allFindingsOf, runOf } from '../plan/run.js';
import { survey } from '../plan/survey.js';
import type { Skipped } from '../workspace/documents.js';
import { layersAt } from '../workspace/layers.js';
import { folderOf, workingFolder } from '../workspace/locations.js';
import { installedRelease } from '../workspace/programs.js';
import { type AgentStatus, statusesOf, userAgents } from './agents.js';
import { type Effective, effectiveFlags, effectiveValue } from './flags.js';
import { globalConfigFindings, type LastUpdate, lastUpdate, paneFindings } from './machine.js';
import { liveFilesOf, type NewerChange, newerChanges } from './newer.js';
import { pluginFindings } from './plugins.js';

export interface DiagnoseOptions {
  /** The folder that Claude Code starts in. Default: the working directory. */
  readonly path?: string;
  readonly cwd?: string;
  /** Where the managed settings are. Default: this system's folder for them. */
  readonly managedFolder?: string;
}

export interface Diagnosis {
  /** The release that it reasons for: the installed one, or the newest one known. */
  readonly target: string;
  /** `null` if there is no `claude`, or it did not answer. */
  readonly installed: string | null;
  readonly lastUpdate: LastUpdate | null;
  readonly isNewerThanFacts: boolean;
  /** From Claude Code's changelog on this machine, for the releases after those that the rules know. */
  readonly newerChanges: readonly NewerChange[];
  /** What the main command finds here for that release: all of it, and what fails `--check`. */
  readonly pending: { readonly total: number; readonly failing: number };
  readonly flags: readonly Effective[];
  readonly agents: readonly AgentStatus[];
  /** Those of the checks, and of this machine. */
  readonly findings: readonly Finding[];
  readonly scanned: number;
  readonly skipped: readonly Skipped[];
}

/** With the files that the findings are in. */
export function examine(options: DiagnoseOptions): { diagnosis: Diagnosis; documents: Document[] } {
  const { path = '.', managedFolder } = options;
  const cwd = workingFolder(options.cwd);
  const installed = installedRelease();
  const update = lastUpdate();
  const running = installed ?? (update?.failed ? update.from : update?.to);
  const isNewerThanFacts = running !== undefined && compareReleases(running, NEWEST_RELEASE) > 0;
  const surveyed = survey({ cwd, paths: [path], to: isNewerThanFacts ? undefined : installed });
  const layers = layersAt(cwd, folderOf(cwd, path), managedFolder);
  const flags = effectiveFlags(layers);
  const settings = [...flags, effectiveValue(layers, 'model'), effectiveValue(layers, 'agent')];
  const machine = new Map(settings.map((setting) => [setting.name, setting]));

  const context = { ...surveyed.context, machine };
  const checks = { ...surveyed, context, transforms: surveyed.transforms.filter(({ isCheck }) => isCheck) };
  const everyFile = [...layers.files, ...userAgents(cwd), ...context.project.documents];
  const documents = [...new Map(everyFile.map((doc) => [doc.file, doc])).values()];
  const findings = [
    ...documents
      .filter(({ role }) => role !== 'doc')
      .flatMap((doc) => inspect(doc, checks))
      .filter(surveyed.isShown),
    ...globalConfigFindings(cwd, context.target),
    ...paneFindings(layers, machine),
    ...pluginFindings(layers, context.target),
  ].sort(worstFirst);

  const run = runOf(surveyed, { findOnly: true });
  const pending = allFindingsOf(run);
  const dropped = new Set(findings.filter(({ rule }) => rule === 'settings-dropped').map((finding) => finding.path));
  const skipped = new Map([...layers.unreadable, ...run.skipped].map((file) => [file.path, file]));
  const ownSettings = layers.files.filter(({ scope }) => scope === 'user');
  const diagnosis = {
    target: context.target,
    installed: installed ?? null,
    lastUpdate: update ?? null,
    isNewerThanFacts,
    newerChanges: newerChanges(
      () => running,
      () => [...ownSettings, ...liveFilesOf(context.project)],
    ),
    pending: { total: pending.length, failing: pending.filter(failsCheck).length },
    flags,
    agents: statusesOf(documents, findings, context),
    findings,
    scanned: surveyed.scanned,
    skipped: [...skipped.values()].filter((file) => !dropped.has(file.path)),
  };
  return { diagnosis, documents };
}

/** Why teams or agents do not work in a folder. Writes nothing, and runs nothing but `claude --version` and git. */
export const diagnose = async (options: DiagnoseOptions = {}): Promise<Diagnosis> => examine(options).diagnosis;
