interface ImportMeta {
  /** Imports every file that the patterns match, by its relative path. Vitest and the build both expand it. */
  glob<Module>(patterns: string | string[], options: { eager: true; import?: 'default' }): Record<string, Module>;
}
