/** All but letters, digits, "_", "-" and blanks, and the first letter of a name that Windows keeps for a device. */
const UNSAFE = /[^\p{L}\p{M}\p{N}_ -]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$)./giu;

const percentEncoded = (character: string): string =>
  Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");

/**
 * A folder's name for each class. None has a dot or a slash, so none can leave its parent or be one of our own files,
 * and they differ even on a disk that ignores case.
 */
export function classFolders(classes: readonly string[]): string[] {
  const names = classes.map((name) => name.replace(UNSAFE, percentEncoded));
  const folded = names.map((name) => name.normalize("NFKC").toLowerCase().toUpperCase());
  return names.map((name, index) => (folded.indexOf(folded[index]) === index ? name : `${name}~${index + 1}`));
}
