// Lists of valuables. A thing is known by its name and worth, since its place changes as others come and go.

/**
 * What is left of one list once each of another is taken from it.
 * @template {{name: string, worth: unknown}} T
 * @param {T[]} things @param {{name: string, worth: unknown}[]} gone
 * @param {(thing: T) => unknown} worthOf as `gone` writes it
 */
export function without(things, gone, worthOf = ({ worth }) => worth) {
  const left = [...things];
  for (const { name, worth } of gone) {
    const at = left.findIndex((thing) => thing.name === name && worthOf(thing) === worth);
    if (at >= 0) left.splice(at, 1);
  }
  return left;
}
