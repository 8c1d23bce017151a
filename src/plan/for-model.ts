import { type Document, isScript } from '../model/document.js';
import { type Finding, isSerious } from '../model/finding.js';
import { contains } from '../model/range.js';
import { fieldOf, inFrontmatter } from '../syntax/frontmatter.js';
import type { Run } from './run.js';
import type { Survey } from './survey.js';

const FILE_OF_VARIABLES = /(?:^|[./])(?:env(?:rc)?(?:\.\w+)*|zshenv|(?:ba|z)shrc|\w*profile)$/;

/** Settings and files of variables never go to a model, and neither does the user's application. */
export const mayBeSent = (doc: Document): boolean =>
  !doc.locked &&
  (doc.kind === 'markdown'
    ? doc.role !== 'other'
    : isScript(doc) && doc.role === 'live' && !FILE_OF_VARIABLES.test(doc.path));

/** Whether `finish` asks a model about a finding. In the frontmatter, it may change only the description. */
export function isForModel(doc: Document, finding: Finding, { transforms, isShown }: Survey): boolean {
  const { facts, isChoice } = transforms.find(({ id }) => id === finding.rule) ?? {};
  const description = fieldOf(doc, 'description');
  const isInReach = !inFrontmatter(doc, finding.start) || (description !== undefined && contains(description, finding));
  return facts !== undefined && (!isChoice || isSerious(finding)) && isInReach && isShown(finding) && mayBeSent(doc);
}

export const modelCanHelp = (run: Run): boolean =>
  !run.parts &&
  run.files.some(({ outcome: { current, open }, survey }) => open.some(({ now }) => isForModel(current, now, survey)));
