interface Cache<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

function cachedIn<Key, Value>(cache: Cache<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    const known = cache.get(key);
    if (known !== undefined || cache.has(key)) return known as Value;
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** Computes once per object, so that all transforms share one parse of a document. */
export const oncePer = <Key extends object, Value>(compute: (key: Key) => Value): ((key: Key) => Value) =>
  cachedIn(new WeakMap(), compute);

export const oncePerText = <Value>(compute: (text: string) => Value): ((text: string) => Value) =>
  cachedIn(new Map(), compute);

/** Computes at the first call. */
export function once<Value>(compute: () => Value): () => Value {
  const cached = oncePerText(compute);
  return () => cached('');
}
