/**
 * A path of the service, which may be served under a base path.
 * @param {string} path from the service's root, such as "docs"
 */
export const servedAt = (path) => new URL(`../../${path}`, import.meta.url).pathname;

/**
 * For a file that belongs to this bundle, so that the browser can keep it for good.
 * @param {string} path
 */
export const versioned = (path) => servedAt(path) + new URL(import.meta.url).search;
