import type { Context, Document } from './kit.js';

/** The folder of the plugin or project whose set-up `doc` relies on. Skills that lie in neither share the empty one. */
export const ownerOf = (doc: Document, { project }: Context): string =>
  project.pluginOf(doc)?.home ?? doc.homes.findLast((home) => home.endsWith('.claude')) ?? '';

/** Whether the set-up of `doc` names a variable. The settings of a plugin's own repository do not reach its users. */
export function isInSetup(variable: string, doc: Document, context: Context): boolean {
  const { project } = context;
  const owner = ownerOf(doc, context);
  const isPlugin = project.pluginOf(doc) !== undefined;
  const names = ({ text }: Document): boolean => text.includes(variable);
  const isOwn = ({ homes, scope }: Document): boolean => (!owner || homes.includes(owner)) && !(isPlugin && scope);
  return (
    [doc, ...project.setupFor(doc)].some(names) || project.everything().some((other) => isOwn(other) && names(other))
  );
}
