import type { Nodes } from 'mdast';
import { library } from '../support/libraries.js';

/** Every node of a piece of Markdown. remark is quadratic on long lists: pass a section, not a file. */
export function markdownNodesOf(markdown: string): Nodes[] {
  const parser = library('unified')
    .unified()
    .use(library('remark-parse').default)
    .use(library('remark-frontmatter').default);
  const below = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(below) : [])];
  return below(parser.parse(markdown) as Nodes);
}
