import { createRequire } from 'node:module';
import { oncePerText } from './once.js';

/** Where the build puts each of these libraries, bundled on its own. Empty when the source runs. */
declare const LIBRARY_FOLDER: string;

interface Libraries {
  '@clack/prompts': typeof import('@clack/prompts');
  '@lezer/python': typeof import('@lezer/python');
  '@modelcontextprotocol/server': typeof import('@modelcontextprotocol/server');
  '@modelcontextprotocol/server/stdio': typeof import('@modelcontextprotocol/server/stdio');
  'remark-frontmatter': typeof import('remark-frontmatter');
  'remark-parse': typeof import('remark-parse');
  'ts-morph': typeof import('ts-morph');
  unbash: typeof import('unbash');
  unified: typeof import('unified');
  yaml: typeof import('yaml');
  yargs: { default: (words?: string[]) => import('yargs').Argv };
}

const load = oncePerText((name) => createRequire(import.meta.url)(name === 'ts-morph' ? name : LIBRARY_FOLDER + name));

/** Loads a large library when it is first needed. Each takes 5 to 25 ms, and ts-morph about 300. */
export const library = <Name extends keyof Libraries>(name: Name): Libraries[Name] => load(name);
