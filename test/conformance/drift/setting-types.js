import { internals } from '../harness/internals.js';
import { pathsOf, without } from './lists.js';

/** Where the release was seen to take more than the published types admit. */
const WIDENED = {
  'permissions.defaultMode': ['manual'],
  enabledMcpjsonServers: ['string'],
  disabledMcpjsonServers: ['string'],
  disableDeepLinkRegistration: ['boolean'],
};

const bothWays = (path, ours, theirs) => [
  ...without(theirs, ours).map((word) => `${path} +${word}`),
  ...without(ours, [...theirs, ...(WIDENED[path] ?? [])]).map((word) => `${path} -${word}`),
];

/** How src/catalogue/setting-types.ts differs from the published settings. `+` is only in the types, `-` only here. */
export function againstSettingTypes(settings, pinned) {
  const { KEYS_BY_TYPE, VALUES_BY_KEY } = internals;
  const typesByKey = new Map(
    Object.entries(KEYS_BY_TYPE).flatMap(([types, keys]) => keys.split(' ').map((key) => [key, types.split(' or ')])),
  );
  const known = settings.filter(({ path }) => typesByKey.has(path));
  // The catalogue leaves out the keys whose wrong type does not void the file, so only a new key needs a look.
  const added = without(pathsOf(settings), pathsOf(pinned)).filter((path) => /^(?:permissions\.)?[^.]+$/.test(path));
  return [
    [
      'keys only in the catalogue',
      without([...typesByKey.keys()], pathsOf(settings)).filter((path) => !/\*$|^attribution\./.test(path)),
    ],
    ['new keys to try with a wrong type', without(added, pathsOf(known))],
    ['types', known.flatMap(({ path, types }) => bothWays(path, typesByKey.get(path), types))],
    ['values', known.flatMap(({ path, values }) => bothWays(path, VALUES_BY_KEY[path]?.split(' ') ?? [], values))],
  ];
}
