// The database's file, which the browser keeps in parts, so that a move saves only the parts that it changed.

import { keepTogether, kept, keptInParts } from "./keeping.js";

export const DATABASE = "/tables.sqlite3";
const NAME = "tables";
const PART = 16_384;

export class DatabaseFile {
  /** @type {Set<number>} The parts that have been written to since they were last kept. */
  changed = new Set();
  /** How many bytes long the file was when it was last kept. */
  keptSize = 0;

  /** @param {any} files Pyodide's file system */
  constructor(files) {
    this.files = files;
  }

  /** @returns {number} */
  get size() {
    return this.files.stat(DATABASE).size;
  }

  /** @param {() => Promise<ArrayBuffer>} empty for a browser that has no games yet */
  async restore(empty) {
    const parts = await keptInParts(NAME);
    // Earlier releases kept it whole.
    const pieces = parts.length ? parts : [(await kept(NAME)) ?? (await empty())];
    this.files.writeFile(DATABASE, new Uint8Array(await new Blob(pieces).arrayBuffer()));
    this.keptSize = parts.length ? this.size : 0;
    const { node } = this.files.lookupPath(DATABASE);
    const plain = node.stream_ops;
    /** @param {[stream: unknown, buffer: unknown, offset: number, length: number, position: number]} call */
    const write = (...call) => {
      this.noteWrite(call[4], call[3]);
      return plain.write(...call);
    };
    node.stream_ops = { ...plain, write };
  }

  /** @param {number} position @param {number} length */
  noteWrite(position, length) {
    for (let part = Math.floor(position / PART); part * PART < position + length; part++) this.changed.add(part);
  }

  async save() {
    const { size } = this;
    const parts = Math.ceil(size / PART);
    // SQLite may lengthen the file without writing all that it adds, and a missing part would shift the rest.
    if (size !== this.keptSize) this.noteWrite(Math.min(this.keptSize, size - 1), Math.max(1, size - this.keptSize));
    const saving = [...this.changed].filter((part) => part < parts);
    // They are read at once, since Python may write again while the browser is busy.
    const contents = saving.map((part) => this.read(part));
    this.changed.clear();
    try {
      await keepTogether((store) => {
        for (const [at, part] of saving.entries()) store.put(contents[at], [NAME, part]);
        store.delete(IDBKeyRange.bound([NAME, parts], [NAME, Number.POSITIVE_INFINITY]));
        store.delete(NAME);
      });
      this.keptSize = size;
    } catch (error) {
      for (const part of saving) this.changed.add(part);
      throw error;
    }
  }

  /** @param {number} part */
  read(part) {
    const bytes = new Uint8Array(PART);
    const stream = this.files.open(DATABASE, "r");
    const length = this.files.read(stream, bytes, 0, PART, part * PART);
    this.files.close(stream);
    return bytes.slice(0, length);
  }
}
