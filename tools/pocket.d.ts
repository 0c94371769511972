/** What the pocket edition's shell gives the page in its frame, in place of a server. */
interface Pocket {
  path: string;
  ownerKey: string;
  goTo(path: string): void;
  followLink(click: MouseEvent): void;
  fetch(path: string, request: RequestInit): Promise<Response>;
  socket(path: string): WebSocket;
}
