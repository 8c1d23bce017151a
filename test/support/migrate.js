import { plan } from '../../src/library/index.js';
import { project } from './files.js';

export const COMMAND = '.claude/commands/run.md';

/** The findings for some files as `rule impact grade`, and the first file's text after every fix. */
export async function migrate(files, options = {}) {
  const result = await plan({ cwd: project(files), unsafe: true, ...options });
  const [first] = Object.keys(files);
  const text = result.changes.find(({ path }) => path === first)?.after ?? files[first];
  return { ...result, text, listed: result.findings.map(({ rule, impact, fix }) => `${rule} ${impact} ${fix}`) };
}

export const migrateCommand = (text, options) => migrate({ [COMMAND]: text }, options);

export const agent = (fields = '', body = 'You help.') => `---\nname: a\ndescription: Helps\n${fields}\n---\n${body}\n`;

export const fenced = (code, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;
