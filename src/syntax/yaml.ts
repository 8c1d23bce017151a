import { parseDocument } from 'yaml';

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
  let errorAt: number | undefined;
  for (const text of [yaml, repaired(yaml)]) {
    try {
      const document = parseDocument(text, { uniqueKeys: false, logLevel: 'silent', prettyErrors: false });
      const values = document.errors.length === 0 ? (document.toJS() ?? {}) : undefined;
      if (typeof values === 'object') return { values };
      errorAt ??= document.errors.at(-1)?.pos[0];
    } catch {
      // An alias without its anchor, or nesting past the stack, is thrown and not listed.
    }
  }
  return { errorAt: errorAt ?? 0 };
}
