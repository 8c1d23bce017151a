import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Document } from '../model/document.js';
import type { Plugin, Project } from '../model/project.js';
import { once, oncePer, oncePerText } from '../support/once.js';
import { scalarOf } from '../syntax/frontmatter.js';
import { filesBelow, isDocument, loadDocument } from './documents.js';
import { ancestorsOf, baseOf, gitRootOf, isWithin, realUserFolder } from './locations.js';
import { DEFINITION_FILE, pluginNameIn, pluginsListedIn } from './manifests.js';
import type { Scan } from './scan.js';

const SETUP_FILE = /^(?:readme|makefile|justfile)|install|set-?up|bootstrap|getting.started|quick.?start/i;

/** `scanAll` scans the whole project, where the paths were only a part of it. */
export function projectAround(cwd: string, scanned: Scan, scanAll?: () => Scan): Project {
  const { documents } = scanned;
  const byFile = new Map(documents.map((doc) => [doc.file, doc]));
  const load = (files: readonly string[], known?: Partial<Document>): Document[] =>
    files.map((file) => byFile.get(file) ?? loadDocument(cwd, file, known)).filter(isDocument);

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
      (doc) => doc.definition === 'agent' && doc.homes.includes(home) && pluginOf(doc)?.home === home,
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
  const markdownIn = oncePerText((folder) => {
    const skill = ancestorsOf(folder)
      .slice(0, 3)
      .find((above) => existsSync(join(above, 'SKILL.md')));
    return load(filesBelow(skill ?? folder, skill ? 2 : 0).filter((file) => file.endsWith('.md')));
  });
  const setupIn = oncePerText((folder) => {
    const files = ['', 'scripts', 'bin', 'docs'].flatMap((name) => filesBelow(join(folder, name), 0));
    const isSetup = (file: string): boolean => SETUP_FILE.test(basename(file)) || file.endsWith('.sh');
    return load(files.filter(isSetup), { role: 'doc' });
  });
  const everything = once(() => {
    const all = [scanAll?.(), scanned].flatMap((scan) => (scan ? [...scan.documents, ...scan.bystanders] : []));
    return [...new Map(all.map((doc) => [doc.file, doc])).values()];
  });

  return {
    documents,
    everything,
    settingsFor: (doc) => doc.homes.flatMap(settingsIn),
    agentFor: (doc, type) => (/^[\w:-]+$/.test(type) ? agentsFrom(doc.homes)(type) : undefined),
    besideSettings: (doc) => besideIn(dirname(doc.file)),
    agentsFor: (doc) => doc.homes.flatMap(agentsIn),
    setupFor: ({ file, homes }) =>
      [...new Set([...homes.map(baseOf), gitRootOf(dirname(file)) ?? []].flat())].flatMap(setupIn),
    markdownBeside: ({ file }) => markdownIn(dirname(file)).filter((other) => other.file !== file),
    pluginOf,
  };
}
