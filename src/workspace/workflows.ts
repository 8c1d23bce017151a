import { basename, dirname, join } from 'node:path';
import { type Document, isEntry, isJson, ownNameOf } from '../model/document.js';
import type { Project } from '../model/project.js';
import { matchesOf } from '../model/range.js';
import type { Workflow } from '../model/workflow.js';
import { groupedBy } from '../support/grouped.js';
import { oncePer, oncePerText } from '../support/once.js';
import { ancestorsOf, baseOf, displayPath } from './locations.js';
import { pointersIn, scriptsRunBy } from './pointers.js';
import { MEMORY_FILE } from './roles.js';

/** E.g. `subagent_type: "scout"` or "@agent-scout". */
const NAME_AFTER = /(?:subagent_type\W{1,5}|@agent-|(?:agente?|teammate|[Ss]pawn) [`*"]+)([\w:-]+)/g;
/** E.g. "the `scout` agent". It looks back from the noun, which is far faster than trying every word. */
const NAME_BEFORE =
  /(?:agent\b|teammate|エージェント|에이전트|代理)(?! [`*"])(?<=\b([\w:-]{2,80})[`*"]{0,2} ?(?:sub-?|サブ|서브|子)?(?:agent|teammate|エージェント|에이전트|代理))/g;

/** What starts a skill or command: "/review", or "/kit:review" in a plugin. */
export const commandOf = (doc: Document, project: Project): string =>
  `/${[project.pluginOf(doc)?.name ?? [], ownNameOf(doc)].flat().join(':')}`;

export function workflowsIn(cwd: string, project: Project): Workflow[] {
  const live = project.liveFiles();
  const byFile = new Map(live.map((doc) => [doc.file, doc]));
  const names = new Set(live.map(({ file }) => basename(file)).filter((name) => !MEMORY_FILE.test(name)));
  const liveAt = (files: readonly string[]): Document[] => files.flatMap((file) => byFile.get(file) ?? []);
  const skillOf = oncePerText(
    (folder) => liveAt(ancestorsOf(folder).map((path) => join(path, 'SKILL.md')))[0]?.file ?? '',
  );
  const skillFiles = new Map(
    groupedBy(live, ({ file }) => skillOf(dirname(file))).map((docs) => [skillOf(dirname(docs[0].file)), docs]),
  );

  const reachedFrom = oncePer((doc: Document): Document[] => {
    if (doc.kind !== 'markdown') return [];
    const named = pointersIn(doc, (name) => names.has(name)).flatMap(({ files }) => liveAt(files).slice(0, 1));
    const agents = [...matchesOf(NAME_AFTER, doc.text), ...matchesOf(NAME_BEFORE, doc.text)].flatMap(
      ([, name = '']) => project.agentFor(doc, name)?.file ?? [],
    );
    return [...(skillFiles.get(doc.file) ?? []), ...named, ...liveAt([...agents, ...scriptsRunBy(doc)])];
  });

  /** Another skill or command is a workflow of its own, and is not followed. */
  function filesFrom(entry: Document): Document[] {
    const reached = new Set([entry]);
    for (const doc of reached) for (const next of reachedFrom(doc)) if (!isEntry(next)) reached.add(next);
    return [...reached];
  }

  const configFiles = live.filter(isJson);
  const configIn = oncePerText((home) =>
    configFiles.filter(({ homes }) => homes[0] === home).flatMap((doc) => [doc, ...liveAt(scriptsRunBy(doc))]),
  );
  const workflowOf = (name: string, files: [Document, ...Document[]], entry?: Document): Workflow => ({
    name,
    entry,
    files,
    config: [...new Set(files[0].homes.flatMap(configIn))],
    get setupDocs() {
      return project.setupFor(files[0]).filter(({ kind }) => kind === 'markdown');
    },
  });

  function ownerOf(doc: Document): string {
    const plugin = project.pluginOf(doc);
    const folder = displayPath(cwd, baseOf(doc.homes[0] ?? cwd));
    if (plugin) return `plugin ${plugin.name}`;
    return folder === '.' ? 'project' : `project ${folder}`;
  }

  const started = live
    .filter(isEntry)
    .map((entry) => workflowOf(commandOf(entry, project), filesFrom(entry) as [Document], entry));
  const reached = new Set(started.flatMap(({ files }) => files));
  const others = groupedBy(
    live.filter((doc) => !reached.has(doc)),
    ownerOf,
  );
  return [...started, ...others.map((files) => workflowOf(ownerOf(files[0]), files))];
}
