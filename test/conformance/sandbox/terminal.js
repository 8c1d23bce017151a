import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from './wait.js';

const BLOCKING_DIALOG = /Settings (?:Error|Warning)/;
/** Keys that come faster are taken for a paste. */
const KEY_GAP_MS = 400;

/**
 * Runs `command` in tmux, as teammates start only in an interactive session. The namespace's end stops it.
 * Each step of the `user` waits until it `sees` a pattern on the screen, and then `types` texts or tmux's key names.
 */
export async function runInTerminal(command, options, limitMs, user, isDone) {
  const socket = join(options.env.TMPDIR, 'tmux');
  const tmux = (...args) =>
    spawnSync('tmux', ['-S', socket, '-f', '/dev/null', ...args], { ...options, encoding: 'utf8' }).stdout;
  const screen = () => tmux('capture-pane', '-p', '-J', '-S', '-500', '-t', '%0');
  const deadline = Date.now() + limitMs;
  const inTime = (condition) => waitFor(condition, deadline - Date.now());

  async function play() {
    for (const { sees, types = [] } of user) {
      if (!(await inTime(() => new RegExp(sees).test(screen())))) return false;
      for (const keys of types) {
        tmux('send-keys', '-t', '%0', keys);
        await sleep(KEY_GAP_MS);
      }
    }
    return inTime(() => isDone() || BLOCKING_DIALOG.test(screen()));
  }

  tmux('new-session', '-d', '-x', '200', '-y', '60', ...command);
  const ended = await play();
  const panes = tmux('list-panes', '-a').trim().split('\n').length;
  return { timedOut: !ended, screen: screen(), panes };
}
