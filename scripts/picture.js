import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const REPOSITORY = join(import.meta.dirname, '..');
const ARGS = ['--dry-run', '--only', 'team-create,spawn-limit'];
const [COLUMNS, CELL, LINE] = [112, 7.8, 19];
const COLOURS = { 31: '#ff7b72', 32: '#7ee787', 33: '#e3b341', 36: '#79c0ff', 39: '#e6edf3' };

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** One line with escape codes, as SVG. Each run is given its width, so that any monospace font lines up. */
function drawn(line, row) {
  const pen = { colour: COLOURS[39], weight: 22, inverse: 27 };
  const y = (row + 1.5) * LINE;
  let column = 0;
  return line
    .split('\x1b')
    .map((part) => {
      const [, code, text] = /^(?:\[(\d+)m)?(.*)/.exec(part);
      if (code in COLOURS) pen.colour = COLOURS[code];
      else if (code) pen[code.endsWith('7') ? 'inverse' : 'weight'] = Number(code);

      const [x, width] = [(column + 2) * CELL, text.length * CELL].map((length) => length.toFixed(1));
      column += text.length;
      if (!text.trim()) return '';
      const mark = `<rect x="${x}" y="${y - 14}" width="${width}" height="${LINE}" fill="${pen.colour}" opacity=".25"/>`;
      const look = { 1: ' font-weight="bold"', 2: ' opacity=".6"' }[pen.weight] ?? '';
      return `${pen.inverse === 7 ? mark : ''}<text x="${x}" y="${y}" textLength="${width}" fill="${pen.colour}"${look}>${escaped(text)}</text>`;
    })
    .join('');
}

/** The README's picture: the built command, run on the demo project. */
export function picture() {
  const output = execFileSync(
    process.execPath,
    [join(REPOSITORY, 'dist/cli.js'), 'docs', '.claude/commands', ...ARGS],
    {
      cwd: join(REPOSITORY, '__fixtures__/demo'),
      env: { HOME: process.env.HOME, FORCE_COLOR: '1' },
      encoding: 'utf8',
    },
  );
  // Outside a terminal the command does not wrap its messages.
  const report = output.split('\n\nNext:')[0].replace(/^( {4}[A-Z].{30,100}\.) /gm, '$1\n    ');
  const lines = [`$ cc-migrate docs .claude/commands ${ARGS.join(' ')}`, ...report.split('\n')];
  const [width, height] = [Math.round((COLUMNS + 4) * CELL), (lines.length + 1.5) * LINE];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="13" xml:space="preserve" style="white-space:pre">
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${lines.map(drawn).filter(Boolean).join('\n')}
</svg>
`;
}
