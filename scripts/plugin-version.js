// `npm version` runs this. Claude Code updates a plugin only when its own version changes.
import { readFileSync, writeFileSync } from 'node:fs';

const MANIFEST = '.claude-plugin/plugin.json';
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
writeFileSync(MANIFEST, readFileSync(MANIFEST, 'utf8').replace(/(?<="version": ")[^"]*/, version));
