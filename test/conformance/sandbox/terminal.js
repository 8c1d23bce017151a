import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { waitFor } from './wait.js';

const BLOCKING_DIALOG = /Settings (?:Error|Warning)/;

/** Runs `command` in tmux, as teammates start only in an interactive session. The namespace's end stops it. */
export async function runInTerminal(command, options, isDone, limitMs) {
  const socket = join(options.env.TMPDIR, 'tmux');
  const tmux = (...args) =>
    spawnSync('tmux', ['-S', socket, '-f', '/dev/null', ...args], { ...options, encoding: 'utf8' }).stdout;
  const screen = () => tmux('capture-pane', '-p', '-J', '-S', '-500', '-t', '%0');
  tmux('new-session', '-d', '-x', '200', '-y', '60', ...command);
  const ended = await waitFor(() => isDone() || BLOCKING_DIALOG.test(screen()), limitMs);
  const panes = tmux('list-panes', '-a').trim().split('\n').length;
  return { timedOut: !ended, screen: screen(), panes };
}
