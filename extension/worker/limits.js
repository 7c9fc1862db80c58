// These two repeat web2md/core/limits.py.
export const PAGE_MS = 15_000;
export const MAX_PAGE_BYTES = 40 * 1024 * 1024;

export const IDLE_TAB_MS = 4_000;
