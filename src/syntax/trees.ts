import { type Document, isJson } from '../model/document.js';
import { jsonTreeOf } from './json.js';
import { pythonTreeOf } from './python.js';
import { shellTreeOf } from './shell.js';
import type { Tree } from './tree.js';
import { scriptTreeOf } from './typescript.js';
import { yamlTreeOf } from './yaml.js';

/** The syntax tree of a file that has a real parser. */
export function treeOf(doc: Document): Tree | undefined {
  if (isJson(doc)) return jsonTreeOf(doc);
  if (doc.kind === 'shell') return shellTreeOf(doc);
  if (doc.kind === 'python') return pythonTreeOf(doc);
  if (doc.kind === 'yaml') return yamlTreeOf(doc);
  return doc.kind === 'script' ? scriptTreeOf(doc) : undefined;
}
