// Where this page is, and how it gets to others. On a server that is plain. The pocket edition has no server: it
// shows these same pages in a frame, and stands in for one.

/** @type {Pocket | undefined} */
export const pocket = frameElement ? Object(parent).tavernPocket : undefined;

/** This page's path, as a server has it. */
export const here = pocket?.path ?? location.pathname;

/** Whether another site, such as a virtual tabletop, shows this page in a frame. */
export const isEmbedded = parent !== window && !pocket;

/** @param {string} path */
export const goTo = (path) => (pocket ? pocket.goTo(path) : location.assign(path));

/** @param {string} name */
export const art = (name) => new URL(`../../art/${name}`, import.meta.url).href;

if (pocket) addEventListener("click", pocket.followLink);
