import { currentNamesOf, type History, type Records } from './history.js';

/** The keys of an agent's frontmatter. */
export const FIELD_RECORDS: Records<History> = {
  name: {},
  description: {},
  tools: {},
  disallowedTools: {},
  model: {},
  permissionMode: { since: '2.0.43' },
  maxTurns: {},
  skills: { since: '2.0.43' },
  mcpServers: {},
  hooks: { since: '2.1.0' },
  memory: { since: '2.1.33' },
  background: { since: '2.1.49' },
  effort: {},
  isolation: { since: '2.1.50' },
  color: {},
  initialPrompt: { since: '2.1.83' },
  experimental: { since: '2.1.248' },
  omitClaudeMd: { since: '2.1.271' },
  autoCompactWindow: { since: '2.1.296' },
  observer: {},
  observerMessage: {},
  observeSubagents: {},
};

export const AGENT_FIELDS = currentNamesOf(FIELD_RECORDS);
