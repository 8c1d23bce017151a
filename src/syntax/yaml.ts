import { parseDocument } from 'yaml';

const parsed = (yaml: string) => parseDocument(yaml, { uniqueKeys: false, logLevel: 'silent', prettyErrors: false });

/** Each top-level value with a character that YAML treats specially, in quotes; and tabs as spaces. */
const repaired = (yaml: string): string =>
  yaml
    .replace(/^([A-Za-z_-]+):[ \t]+(.+?)\r?$/gm, (line, key: string, value: string) =>
      /[{}[\]*&#!|>%@`]|: /.test(value) && !/^(["']).*\1$/.test(value) ? `${key}: ${JSON.stringify(value)}` : line,
    )
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));

/**
 * Frontmatter as Claude Code reads it. That is more than a strict parser accepts: after a failure it
 * quotes the awkward values and tries again. `errorAt` is the offset at which both attempts give up.
 */
export function readYaml(yaml: string): { values: Record<string, unknown> } | { errorAt: number } {
  const strict = parsed(yaml);
  for (const attempt of [() => strict, () => parsed(repaired(yaml))]) {
    const document = attempt();
    try {
      const values = document.errors.length === 0 ? (document.toJS() ?? {}) : undefined;
      if (typeof values === 'object') return { values };
    } catch {
      // An alias without its anchor shows only here.
    }
  }
  return { errorAt: strict.errors.at(-1)?.pos[0] ?? 0 };
}
