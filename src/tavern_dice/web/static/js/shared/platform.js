// Where this page is, and how it reaches its server and other pages. Only this file knows of the pocket edition,
// which shows these same pages in a frame.

/** @type {Platform} */
const OVER_THE_NETWORK = {
  path: location.pathname,
  isEmbedded: parent !== window,
  hasOwnServer: false,
  ownerKeys: [],
  goTo: (path) => location.assign(path),
  fetch: (path, request) => fetch(path, request),
  socket: (path) => new WebSocket(location.origin.replace("http", "ws") + path),
};

/** @type {Platform} */
export const platform = (frameElement && Object(parent).tavernPocket) || OVER_THE_NETWORK;

/** The id of the table or the chat game that this page shows. */
export const pageId = platform.path.split("/")[2];

export const onThisComputer = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

/** @param {string} name */
export const art = (name) => new URL(`../../art/${name}`, import.meta.url).href;

if (platform.followLink) addEventListener("click", platform.followLink);
