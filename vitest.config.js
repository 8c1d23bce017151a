import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { LIBRARY_FOLDER: '""' },
  test: { include: ['test/*.test.js'], setupFiles: ['test/support/isolate.js'], testTimeout: 60_000 },
});
