// Reads a route of the API.

/**
 * Rejects if the server refuses, or cannot be reached.
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export async function fetchJson(path, query) {
  const response = await fetch(query ? `${path}?${new URLSearchParams(query)}` : path);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
