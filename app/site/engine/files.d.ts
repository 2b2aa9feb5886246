// `make site` writes files.js, which says where the large files are, and what they hold.

/** An address relative to this folder, with the file's size in bytes. */
export interface Download {
  path: string;
  size: number;
}

export const FILES: { python: Download; standardLibrary: Download; calcula: Download; libraries: Download };

/** The packages within `FILES.libraries`. */
export const LIBRARIES: string[];

/** Pyodide's description of itself. It lists no package, so none can be fetched from elsewhere. */
export const PYODIDE_LOCK: object;

export const LANGUAGES: string[];
