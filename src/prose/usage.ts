import { TASK_LIST_TOOLS } from '../catalogue/tools.js';
import type { Document } from '../model/document.js';
import { oncePer } from '../support/once.js';

export const TASK_LIST_TOOL = new RegExp(`(?<![\\w.])(?:${TASK_LIST_TOOLS.join('|')})(?![\\w.])`);

const TEAM_WORK = /[Tt]eammate|TeamCreate\W{1,20}team_name|shutdown_request|[Aa]gent [Tt]eams?\b/;

/** For a file that uses teams in today's form, and so holds no trigger of a transform. */
export const TEAM_TRIGGERS = ['Agent tool', 'Agent` tool'];

const isLiveMarkdown = (doc: Document): boolean => doc.role === 'live' && doc.kind === 'markdown';

/** "Teammate" alone may be a colleague. */
export const usesTeams = oncePer(
  (doc: Document): boolean =>
    isLiveMarkdown(doc) &&
    TEAM_WORK.test(doc.text) &&
    /SendMessage|TeamCreate|subagent_type|\b(?:Agent|Task)(?:\(|`? tool)/.test(doc.text),
);

/** `TaskCreate` alone may be a request schema. */
export const usesTaskList = (doc: Document): boolean =>
  isLiveMarkdown(doc) &&
  TASK_LIST_TOOL.test(doc.text) &&
  /allowed-tools|^tools:|[Tt]eammate|[Ss]ubagent|SendMessage|TeamCreate|\b(?:Task(?:Create|Update|List)?|Agent)\((?![A-Z])|[Tt]ask list|`?Task\w+`? tool/m.test(
    doc.text,
  );
