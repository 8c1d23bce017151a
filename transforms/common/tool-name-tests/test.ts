import type { Edit, Range } from '../kit.js';

/** A place where code compares a tool's name with one name. The range holds the two sides. */
export interface NameTest extends Range {
  /** Makes it accept a second name. Absent for a form that no parser vouches for. */
  readonly widen?: (current: string) => Edit;
}

/** The field of a hook's input, and the usual names of its variable. */
export const TOOL_NAME = 'tool_?[nN]ame|TOOL_NAME';
