import type { Root, RootContent } from 'mdast';
import remarkFrontmatter from 'remark-frontmatter';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import type { Range } from '../model/range.js';

export interface Block extends Range {
  readonly type: RootContent['type'];
}

const parser = unified().use(remarkParse).use(remarkFrontmatter).freeze();

/** The top-level blocks of a short piece of Markdown. remark is quadratic on long lists: pass a section, not a file. */
export function blocksOf(markdown: string): Block[] {
  return (parser.parse(markdown) as Root).children.map(({ type, position }) => ({
    type,
    start: position?.start.offset ?? 0,
    end: position?.end.offset ?? 0,
  }));
}
