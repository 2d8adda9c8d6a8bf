// A position as the text that the server reads: twelve pits, two stores and the side to move.

/** @import { Position, Side } from "./board.js" */

/** @typedef {Position & {turn: Side}} Setup */

/** @param {Setup} setup */
export function writeFen({ pits, stores, turn }) {
  return [...pits, ...stores, turn === "south" ? "S" : "N"].join("-");
}

/**
 * @param {string} text
 * @returns {Setup | null} Null if it has not the shape of one.
 */
export function readFen(text) {
  const fen = text.trim().toUpperCase();
  if (!/^(\d\d?-){14}[SN]$/.test(fen)) return null;
  const counts = fen.split("-").slice(0, -1).map(Number);
  return { pits: counts.slice(0, -2), stores: counts.slice(-2), turn: fen.endsWith("S") ? "south" : "north" };
}
