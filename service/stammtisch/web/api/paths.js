/**
 * A path of the service, which may be served under a base path.
 * @param {string} path from the service's root, such as "docs"
 */
export const servedAt = (path) => new URL(`../../${path}`, import.meta.url).pathname;
