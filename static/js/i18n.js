// Translation, from the catalogue that games/core/views.py serves. Django's own gettext() arrives
// with its catalogue. With this one, an English page needs no catalogue, and a page whose catalogue
// did not arrive still works, in English.

/**
 * @typedef {object} Catalogue
 * @property {Record<string, string | string[]>} texts
 * @property {(count: number) => number} form Which of a text's plural forms a count takes.
 */

const catalogue = /** @type {{words?: Catalogue}} */ (globalThis).words;

/** @param {string} text */
export function gettext(text) {
  return [catalogue?.texts[text] ?? text].flat()[0];
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export function ngettext(one, many, count) {
  return catalogue?.texts[one]?.[catalogue.form(count)] ?? (count === 1 ? one : many);
}

/**
 * Fills each `%(name)s` of a translated text.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/** The page's language, with the browser's region if it has one for it: en-GB has a 24-hour clock. */
export function locale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.startsWith(`${lang}-`)) ?? lang;
}
