import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Document, isJson, isScript } from '../model/document.js';
import type { Plugin, Project } from '../model/project.js';
import type { Workflow } from '../model/workflow.js';
import { groupedBy } from '../support/grouped.js';
import { once, oncePer, oncePerText } from '../support/once.js';
import { scalarOf } from '../syntax/frontmatter.js';
import { filesBelow, isDocument, loadDocument, type Skipped } from './documents.js';
import { idleHooksIn } from './idle-hooks.js';
import { ancestorsOf, baseOf, gitRootOf, isWithin, realUserFolder } from './locations.js';
import { DEFINITION_FILE, pluginNameIn, pluginsListedIn } from './manifests.js';
import type { Scan } from './scan.js';
import { workflowsIn } from './workflows.js';

const SETUP_FILE = /^(?:readme|makefile|justfile)|install|set-?up|bootstrap|getting.started|quick.?start/i;

/** Where a project's files come from. Its revisions share them. */
interface Sources {
  readonly cwd: string;
  readonly scanned: Scan;
  readonly scanAll?: () => Scan;
  readonly loaded: Map<string, Document | Skipped | undefined>;
}

/** Of two documents of one file, the later takes the place of the earlier. */
const byFileOf = (docs: readonly Document[]): Map<string, Document> => new Map(docs.map((doc) => [doc.file, doc]));

/** `scanAll` scans the whole project, where the paths were only a part of it. */
export const projectAround = (cwd: string, scanned: Scan, scanAll?: () => Scan): Project =>
  projectOf({ cwd, scanned, scanAll: scanAll && once(scanAll), loaded: new Map() }, []);

function projectOf(sources: Sources, changed: readonly Document[]): Project {
  const { cwd, scanned, scanAll, loaded } = sources;
  const byFile = byFileOf([...scanned.documents, ...changed]);
  const documents = [...byFile.values()];
  function load(files: readonly string[], known?: Partial<Document>): Document[] {
    for (const file of files)
      if (!byFile.has(file) && !loaded.has(file)) loaded.set(file, loadDocument(cwd, file, known));
    return files.map((file) => byFile.get(file) ?? loaded.get(file)).filter(isDocument);
  }

  const listedIn = oncePerText(pluginsListedIn);
  const pluginAt = oncePerText((home): Plugin | undefined => {
    if (basename(home) === '.claude' || home === realUserFolder()) return undefined;
    const name = pluginNameIn(home);
    if (name) return { home, name };
    const listed = ancestorsOf(home).slice(0, 4).flatMap(listedIn);
    return listed.find((plugin) => plugin.home === home);
  });

  const agentsIn = oncePerText((home): Document[] => {
    const files = filesBelow(join(home, 'agents')).filter((file) => DEFINITION_FILE.test(file));
    const named = documents.filter(
      (doc) => doc.definition === 'agent' && doc.homes.find((one) => isWithin(one, doc.file)) === home,
    );
    return [...new Set([...load(files, { definition: 'agent', homes: [home] }), ...named])];
  });
  const agentsByName = oncePerText(
    (home) => new Map(agentsIn(home).map((doc) => [scalarOf(doc, 'name')?.text || basename(doc.file, '.md'), doc])),
  );

  /** Without a manifest, the name comes from a marketplace elsewhere, and usually ends in the folder's. */
  const isPlugin = (home: string, name: string): boolean =>
    pluginAt(home) ? pluginAt(home)?.name === name : `-${name}`.endsWith(`-${basename(home)}`);

  function agentFrom(nearestFirst: readonly string[], type: string): Document | undefined {
    const [name = '', ...prefixes] = type.split(':').reverse();
    const plugin = prefixes.at(-1);
    const isProjects = (home: string): number => Number(basename(home) === '.claude');
    const homes = plugin
      ? nearestFirst.flatMap((home) => [home, join(dirname(home), plugin)]).filter((home) => isPlugin(home, plugin))
      : nearestFirst.toSorted((a, b) => isProjects(b) - isProjects(a));
    return homes.map((home) => agentsByName(home).get(name)).find(Boolean);
  }

  /** A file below `.claude` is the project's, also where the project is a plugin. */
  function pluginOf({ file, homes }: Document): Plugin | undefined {
    const around = homes.filter((home) => isWithin(home, file));
    return around.some((home) => basename(home) === '.claude') ? undefined : around.map(pluginAt).find(Boolean);
  }

  const agentsFrom = oncePer((homes: readonly string[]) => oncePerText((type) => agentFrom(homes, type)));
  const settingsIn = oncePerText((home) => load([join(home, 'settings.local.json'), join(home, 'settings.json')]));
  const besideIn = oncePerText((folder) =>
    load(filesBelow(folder, 0).filter((file) => /^(?!.*settings|\.).*\.json$/.test(basename(file)))),
  );
  const skillAbove = oncePerText((folder) =>
    ancestorsOf(folder)
      .slice(0, 3)
      .find((above) => existsSync(join(above, 'SKILL.md'))),
  );
  const markdownIn = oncePerText((folder) => {
    const skill = skillAbove(folder);
    return load(filesBelow(skill ?? folder, skill ? 2 : 0).filter((file) => file.endsWith('.md')));
  });
  function skillOf({ file, homes }: Document): Document | undefined {
    const folder = skillAbove(dirname(file));
    return folder ? load([join(folder, 'SKILL.md')], { definition: 'skill', homes })[0] : undefined;
  }
  const setupIn = oncePerText((folder) => {
    const files = ['', 'scripts', 'bin', 'docs'].flatMap((name) => filesBelow(join(folder, name), 0));
    const isSetup = (file: string): boolean => SETUP_FILE.test(basename(file)) || file.endsWith('.sh');
    return load(files.filter(isSetup), { role: 'doc' });
  });
  const everything = once(() => {
    const all = [scanAll?.(), scanned].flatMap((scan) => (scan ? [...scan.documents, ...scan.bystanders] : []));
    return [...byFileOf([...all, ...changed]).values()];
  });
  const liveFiles = once(() => {
    const all = byFileOf([...(scanAll?.() ?? scanned).quiet(), ...everything()]);
    return [...all.values()].filter(({ role }) => role === 'live');
  });
  const idleHooks = once(() => idleHooksIn(liveFiles()));
  const liveJson = once(() => documents.filter((doc) => isJson(doc) && doc.role === 'live'));
  // Most scripts are named in the settings, which spares reading every other file.
  const isRegistered = ({ file }: Document): boolean =>
    liveJson().some(({ text }) => text.includes(`/${basename(file)}`));
  const workflows = once(() => workflowsIn(cwd, project));
  const workflowsByFile = once(() => {
    const pairs = workflows().flatMap((workflow) => workflow.files.map(({ file }) => ({ file, workflow })));
    return new Map(groupedBy(pairs, ({ file }) => file).map((same) => [same[0].file, same.map((one) => one.workflow)]));
  });
  function workflowsOf({ file }: Document): Workflow[] {
    const isOwn = ({ entry }: Workflow): number =>
      Number(entry?.definition === 'skill' && isWithin(dirname(entry.file), file));
    return (workflowsByFile().get(file) ?? []).toSorted((a, b) => isOwn(b) - isOwn(a));
  }

  const project: Project = {
    documents,
    everything,
    liveFiles,
    workflows,
    workflowsOf,
    skillOf,
    isIdleHook: (doc) => isScript(doc) && !isRegistered(doc) && idleHooks().has(doc.file),
    revised: (docs) => projectOf(sources, [...changed, ...docs]),
    settingsFor: (doc) => doc.homes.flatMap(settingsIn),
    agentFor: (doc, type) => (/^[\w:-]+$/.test(type) ? agentsFrom(doc.homes)(type) : undefined),
    besideSettings: (doc) => besideIn(dirname(doc.file)),
    agentsFor: (doc) => doc.homes.flatMap(agentsIn),
    setupFor: ({ file, homes }) =>
      [...new Set([...homes.map(baseOf), gitRootOf(dirname(file)) ?? []].flat())].flatMap(setupIn),
    markdownBeside: ({ file }) => markdownIn(dirname(file)).filter((other) => other.file !== file),
    pluginOf,
  };
  return project;
}
