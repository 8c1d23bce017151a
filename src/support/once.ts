interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

function cachedIn<Key, Value>(cache: Cache<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  // Nearly every call asks for the same document as the one before.
  let latestKey: Key | undefined;
  let latest: Value | undefined;
  return (key) => {
    if (key === latestKey) return latest as Value;
    let value = cache.get(key);
    if (value === undefined && !cache.has(key)) {
      value = compute(key);
      cache.set(key, value);
    }
    latestKey = key;
    latest = value;
    return value as Value;
  };
}

/** Computes once per object, so that all transforms share one parse of a document. */
export const oncePer = <Key extends object, Value>(compute: (key: Key) => Value): ((key: Key) => Value) =>
  cachedIn(new WeakMap(), compute);

export const oncePerText = <Value>(compute: (text: string) => Value): ((text: string) => Value) =>
  cachedIn(new Map(), compute);

const NO_CACHE = { get: () => undefined, has: () => false, set: () => undefined };

/** Computes again whenever the object is not the one of the call before. */
export const forLatest = <Key extends object, Value>(compute: (key: Key) => Value): ((key: Key) => Value) =>
  cachedIn<Key, Value>(NO_CACHE, compute);

/** Computes at the first call. */
export function once<Value>(compute: () => Value): () => Value {
  const cached = oncePerText(compute);
  return () => cached('');
}
