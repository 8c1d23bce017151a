export const SERVER_NAME = 'cc-migrate';

/** In `--settings`, as the user's own `env` wins over the process's. */
const VARIABLES = {
  // Else an `@file` is read and sent.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_ADVISOR_TOOL: '1',
  // Safe mode would drop our server too.
  CLAUDE_CODE_SAFE_MODE: '0',
  CLAUDE_CODE_MCP_ALLOWLIST_ENV: '1',
  // Else a rate limit is retried in silence for minutes.
  CLAUDE_CODE_MAX_RETRIES: '3',
  ENABLE_TOOL_SEARCH: 'false',
};

/** With these, Claude Code keeps the user's login and provider, and offers the model the server's tools alone. */
export function isolatingArguments(server: object, plugins: readonly string[]): string[] {
  const settings = {
    disableAllHooks: true,
    agent: '',
    outputStyle: 'default',
    language: '',
    enabledPlugins: Object.fromEntries(plugins.map((id) => [id, false])),
    env: VARIABLES,
  };
  return [
    ...['-p', '--strict-mcp-config', '--mcp-config', JSON.stringify({ mcpServers: { [SERVER_NAME]: server } })],
    ...['--tools', '', '--allowedTools', `mcp__${SERVER_NAME}`, '--permission-mode', 'dontAsk'],
    ...['--setting-sources', 'user', '--settings', JSON.stringify(settings)],
    ...['--disable-slash-commands', '--no-session-persistence', '--output-format', 'stream-json', '--verbose'],
  ];
}
