/** In hex. Most runs hash nothing, and the module takes 3 ms to load. */
export const sha256 = (content: string | Buffer): string =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(content).digest('hex');
