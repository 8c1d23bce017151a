import { dirname } from 'node:path';

export const SYSTEM_PATH = `${dirname(process.execPath)}:/usr/sbin:/usr/bin:/sbin:/bin`;

/** The arguments of `unshare` that make `command` process 1 of a namespace whose only network is loopback. */
export const isolated = (command) => [
  ...(process.getuid() === 0 ? [] : ['--map-root-user']),
  ...['--net', '--pid', '--fork', '--kill-child', '--mount-proc'],
  ...['sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...command],
];
