interface ImportMeta {
  /** Imports every file that the pattern matches, by its relative path. Vitest and the build both expand it. */
  glob<Module>(pattern: string, options: { eager: true; import: 'default' }): Record<string, Module>;
}
