/** How a page reaches its server. The pocket edition's shell gives one of its own to the page in its frame. */
interface Platform {
  /** This page's path, as a server has it. */
  path: string;
  /** Whether another site, such as a virtual tabletop, shows this page in a frame. */
  isEmbedded: boolean;
  /** Whether the server is in this browser. It is then slow to start, and its silence means only that it is busy. */
  hasOwnServer: boolean;
  /** Those that come with the device, and not from a link. */
  ownerKeys: string[];
  goTo(path: string): void;
  followLink?(click: MouseEvent): void;
  fetch(path: string, request: RequestInit): Promise<Response>;
  socket(path: string): WebSocket;
}
