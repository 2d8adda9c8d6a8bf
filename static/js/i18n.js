// Translation, over the catalogue that Django serves. A page whose catalogue did not arrive
// still works, in English.

/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 */

const catalogue = /** @type {{django?: Catalogue}} */ (globalThis).django;

/** @param {string} text */
export function gettext(text) {
  return catalogue?.gettext(text) ?? text;
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export function ngettext(one, many, count) {
  return catalogue?.ngettext(one, many, count) ?? (count === 1 ? one : many);
}

/**
 * Fills each `%(name)s` of a translated text.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}
