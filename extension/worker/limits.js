/** The first two are stated in web2md/core/limits.py. The host sends them in `ready`, before any request,
 * so read them inside functions, never at a module's top level. */

export let PAGE_MS = Infinity;
export let MAX_PAGE_BYTES = Infinity;

/** @param {{pageMs: number, maxPageBytes: number}} limits */
export function setLimits({ pageMs, maxPageBytes }) {
  PAGE_MS = pageMs;
  MAX_PAGE_BYTES = maxPageBytes;
}

export const IDLE_TAB_MS = 4_000;
