// Changing the face of someone at this table.

/** @param {TableController} ctrl @param {SeatView} seat */
export async function changeFace(ctrl, { name, portrait, npc }) {
  const { buildFace } = await import("../../faces/builder.js");
  buildFace(ctrl.tavern, name, portrait, (face) => ctrl.characters.keepFace(name, face), Boolean(npc));
}
