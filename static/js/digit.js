// The digit that a key stands for.

/**
 * The top row goes by its place, since a French keyboard has its digits on Shift.
 * @param {KeyboardEvent} event
 * @returns {number | null}
 */
export function digitOf({ key, code, shiftKey }) {
  const digit = (!shiftKey && /^Digit(\d)$/.exec(code)?.[1]) || key;
  return /^\d$/.test(digit) ? Number(digit) : null;
}
