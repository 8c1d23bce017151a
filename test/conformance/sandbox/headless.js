import { execFile } from 'node:child_process';

/** `startup` is the first event of `--output-format stream-json`: the tools, agents and mode in force. */
export function runHeadless([program, ...args], options, limitMs) {
  return new Promise((resolve) => {
    const limits = { timeout: limitMs, killSignal: 'SIGKILL', maxBuffer: 2 ** 26 };
    const child = execFile(program, args, { ...options, ...limits }, (_, stdout, stderr) => {
      const startup = stdout.split('\n').find((line) => line.startsWith('{') && line.includes('"subtype":"init"'));
      resolve({
        timedOut: child.killed,
        exitCode: child.exitCode,
        stdout,
        stderr,
        startup: startup && JSON.parse(startup),
      });
    });
    child.stdin.end();
  });
}
