import { basename, dirname, join } from 'node:path';
import type { Project } from '../engine/transform.js';
import type { Document } from '../syntax/document.js';
import { scalarOf } from '../syntax/frontmatter.js';
import { jsonAt } from '../syntax/json.js';
import { filesBelow, isDocument, loadDocument } from './documents.js';
import { scriptsRunBy } from './pointers.js';

function oncePerFolder<Value>(compute: (folder: string) => Value): (folder: string) => Value {
  const cache = new Map<string, Value>();
  return (folder) => {
    if (!cache.has(folder)) cache.set(folder, compute(folder));
    return cache.get(folder) as Value;
  };
}

/** What lies around the scanned files. It is read on demand, and also where only one file was named. */
export function projectAround(cwd: string, documents: readonly Document[]): Project {
  const load = (files: readonly string[]): Document[] =>
    files.map((file) => loadDocument(cwd, file)).filter(isDocument);

  const agentsIn = oncePerFolder((home) => {
    const agents = load(filesBelow(join(home, 'agents')).filter((file) => file.endsWith('.md')));
    return new Map(agents.map((agent) => [scalarOf(agent, 'name')?.text ?? basename(agent.file, '.md'), agent]));
  });

  const pluginName = oncePerFolder((home): string => {
    const [manifest] = load([join(home, '.claude-plugin', 'plugin.json')]);
    return (manifest && jsonAt(manifest, ['name'])?.value) ?? basename(home);
  });

  const settingsIn = oncePerFolder((home) => load([join(home, 'settings.local.json'), join(home, 'settings.json')]));

  const hooksIn = oncePerFolder((home) => {
    const inFolder = load(
      filesBelow(join(home, 'hooks')).filter(
        (file) => !/\.(?:md|log|jsonl|map|mp3|wav)$|[.\\/_]tests?[._\\/]/.test(file.slice(home.length)),
      ),
    );
    const configured = [...settingsIn(home), ...inFolder.filter((doc) => doc.kind === 'hooks')];
    return [...settingsIn(home), ...inFolder, ...load(configured.flatMap(scriptsRunBy))];
  });

  return {
    documents,
    settingsFor: (doc) => doc.homes.flatMap(settingsIn),
    hooksFor: (doc) => doc.homes.flatMap(hooksIn),
    agentFor(doc, type) {
      const [name = '', ...prefixes] = type.split(':').reverse();
      const plugin = prefixes.at(-1);
      const isProjects = (home: string): number => Number(basename(home) === '.claude');
      const homes = plugin
        ? doc.homes
            .flatMap((home) => [home, join(dirname(home), basename(plugin))])
            .filter((home) => pluginName(home) === plugin)
        : doc.homes.toSorted((a, b) => isProjects(b) - isProjects(a));
      return homes.map((home) => agentsIn(home).get(name)).find(Boolean);
    },
  };
}
