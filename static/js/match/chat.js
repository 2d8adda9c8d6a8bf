// Chat: the lines that the viewer may read, quick phrases, and mute. Lines come by socket, and by
// HTTP for what was said while away, so they are merged by id. The viewer's own lines wait
// below the rest until the server has them.

import { part } from "../board/hollow.js";
import { byId } from "../by-id.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { fetchJson } from "../requests.js";
import { announce } from "./page.js";
import { followPreferences, preference } from "./preferences.js";

/** @import { Line } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */

const MOST_LINES = 400;
const ROOMY_SCREEN = "(min-width: 960px) and (min-height: 700px)";

/** @param {LiveMatch} match */
export function setUpChat(match) {
  const chat = /** @type {HTMLDetailsElement} */ (byId("chat"));
  const list = byId("chat-lines");
  const phrases = [...byId("phrases").querySelectorAll("button")];
  /** @type {Map<number, HTMLElement>} */
  const shown = new Map();
  const field = /** @type {HTMLInputElement | null} */ (document.getElementById("chat-text"));
  /** @type {Set<string>} What was refused, until it is said again. */
  const failed = new Set();
  /** @type {HTMLElement[]} */
  let unsent = [];
  let unread = 0;

  /** @param {Line} line */
  function speaker({ name, room }) {
    const who = name ?? gettext("A spectator");
    const isOverheard = room === "spectators" && match.seat && name;
    return isOverheard ? interpolate(gettext("%(who)s (watching)"), { who }) : who;
  }

  /** A quick phrase is read in the reader's language. */
  function wording(/** @type {{text: string}} */ { text }) {
    return phrases.find(({ value }) => value === text)?.textContent ?? text;
  }

  /** @param {Line[]} lines */
  function merge(lines) {
    const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < list.clientHeight / 2;
    for (const line of lines.filter(({ id }) => !shown.has(id))) {
      const item = part("p", "chat__line");
      item.append(
        Object.assign(part("bdi", "chat__name"), { textContent: speaker(line) }),
        " ",
        Object.assign(part("bdi", ""), { textContent: wording(line) }),
      );
      const next = Math.min(...[...shown.keys()].filter((id) => id > line.id));
      list.insertBefore(item, shown.get(next) ?? unsent[0] ?? null);
      shown.set(line.id, item);
      if (!chat.open && !isOwn(line)) unread++;
    }
    for (const id of [...shown.keys()].sort((a, b) => b - a).slice(MOST_LINES)) {
      shown.get(id)?.remove();
      shown.delete(id);
    }
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
    showSummary();
  }

  function showUnsent() {
    const sending = match.outbox.entries.flatMap(({ action }) => action.text ?? []);
    for (const text of sending) failed.delete(text);
    for (const item of unsent) item.remove();
    unsent = [
      ...[...failed].map((text) => unsentLine(text, gettext("Not sent"))),
      ...sending.map((text) => unsentLine(text, gettext("Sending…"))),
    ];
    list.append(...unsent);
    list.scrollTop = list.scrollHeight;
  }

  /**
   * @param {string} text
   * @param {string} status
   */
  function unsentLine(text, status) {
    const item = part("p", "chat__unsent");
    item.append(
      Object.assign(part("bdi", ""), { textContent: wording({ text }) }),
      " ",
      Object.assign(part("span", "fold__news"), { textContent: status }),
    );
    return item;
  }

  function isOwn(/** @type {Line} */ line) {
    return Boolean(line.seat) && line.seat === match.seat;
  }

  function showSummary() {
    const isMuted = Boolean(preference("mute_chat"));
    const count = (unread = chat.open || isMuted ? 0 : unread);
    const news = interpolate(ngettext("%(count)s new", "%(count)s new", count), { count });
    byId("chat-room").hidden = isMuted;
    byId("chat-title").textContent = match.seat ? gettext("Chat") : gettext("Spectators' chat");
    byId("chat-news").textContent = isMuted ? gettext("muted") : count ? news : "";
  }

  /** A failure is made good at the next reconnection. */
  async function fetchLines() {
    const body = await fetchJson(`/api/games/${match.state.id}/chat`).catch(() => null);
    if (body) merge(body.lines);
  }

  for (const button of phrases) {
    button.addEventListener("click", () => match.sendOnce({ type: "chat", text: button.value }));
  }
  field?.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (field.value.trim()) match.send({ type: "chat", text: field.value });
    field.value = "";
  });

  match.on("outbox", ({ text }) => text && showUnsent());
  match.on("failure", ({ action: { text } }) => {
    if (!text) return;
    failed.add(text);
    if (field && !field.value) field.value = text;
    showUnsent();
  });
  match.on("chat", (line) => {
    if (shown.has(line.id)) return;
    merge([line]);
    // A crowd's chatter would drown the moves for a spectator who has not asked to hear it.
    const isHeard = !preference("mute_chat") && !isOwn(line) && (chat.open || line.seat);
    if (isHeard) announce([`${speaker(line)}: ${wording(line)}`]);
  });
  match.on("connection", (isOnline) => isOnline && fetchLines());
  match.on("seat", fetchLines);
  match.on("state", ({ status }) => status !== match.state.status && fetchLines());
  chat.addEventListener("toggle", () => {
    list.scrollTop = list.scrollHeight;
    showSummary();
  });
  chat.open = matchMedia(ROOMY_SCREEN).matches;
  followPreferences(showSummary);
  showUnsent();
}
