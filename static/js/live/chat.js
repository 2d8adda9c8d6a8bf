// Chat: the lines that the viewer may read, quick phrases, and mute. Lines come by socket, and by
// HTTP for what was said while away, so they are merged by id. The viewer's own lines wait
// below the rest until the server has them.

import { part } from "../board/hollow.js";
import { byId } from "../by-id.js";
import { gettext, interpolate, ngettext } from "../i18n.js";
import { fetchJson } from "../requests.js";
import { announce } from "./page.js";
import { followPreferences, preference } from "./preferences.js";
import { noteSeen, seenOf } from "./seen.js";

/** @import { Line } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */

const MOST_LINES = 400;
const ROOMY_SCREEN = "(min-width: 960px) and (min-height: 700px)";

/** @param {LiveMatch} match */
export function setUpChat(match) {
  const chat = /** @type {HTMLDetailsElement} */ (byId("chat"));
  const list = byId("chat-lines");
  const phrases = [...byId("phrases").querySelectorAll("button")];
  const overhear = /** @type {HTMLInputElement} */ (byId("overhear"));
  /** @type {Set<number>} Hidden lately, so that a reply on its way may still have them. */
  const hidden = new Set();
  /** @type {Set<number>} Those shown from the spectators' room. */
  const overheard = new Set();
  let fetches = 0;
  /** @type {Map<number, HTMLElement>} */
  const shown = new Map();
  const field = /** @type {HTMLInputElement | null} */ (document.getElementById("chat-text"));
  /** @type {Set<string>} What was refused, until it is said again. */
  const failed = new Set();
  /** @type {HTMLElement[]} */
  let unsent = [];
  /** @type {Set<number>} */
  const unread = new Set();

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

  /** A player sees the spectators' room only by asking for it. */
  function isWanted(/** @type {Line} */ { id, room }) {
    if (hidden.has(id)) return false;
    return room === "players" ? Boolean(match.seat) : !match.seat || overhear.checked;
  }

  /** @param {number[]} ids */
  function drop(ids) {
    for (const id of ids) {
      shown.get(id)?.remove();
      shown.delete(id);
      overheard.delete(id);
      unread.delete(id);
    }
    showSummary();
  }

  /** @param {Line[]} lines */
  function merge(lines) {
    const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < list.clientHeight / 2;
    const lastRead = seenOf(match).line ?? 0;
    for (const line of lines.filter((line) => isWanted(line) && !shown.has(line.id))) {
      const item = part("p", "chat__line");
      item.append(
        Object.assign(part("bdi", "chat__name"), { textContent: speaker(line) }),
        " ",
        Object.assign(part("bdi", ""), { textContent: wording(line) }),
      );
      const next = Math.min(...[...shown.keys()].filter((id) => id > line.id));
      list.insertBefore(item, shown.get(next) ?? unsent[0] ?? null);
      shown.set(line.id, item);
      if (line.room === "spectators") overheard.add(line.id);
      if (!isOwn(line) && line.id > lastRead) unread.add(line.id);
    }
    drop([...shown.keys()].sort((a, b) => b - a).slice(MOST_LINES));
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
  }

  function showUnsent() {
    const sending = match.outbox.entries.flatMap(({ action, seat }) => (seat === match.seat && action.text) || []);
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
    if (unread.size && (chat.open || isMuted)) {
      noteSeen(match, { line: Math.max(...unread) });
      unread.clear();
    }
    const count = unread.size;
    const news = interpolate(ngettext("%(count)s new", "%(count)s new", count), { count });
    byId("chat-room").hidden = isMuted;
    byId("overhear-row").hidden = !match.seat || match.state.status !== "finished";
    byId("chat-title").textContent = match.seat ? gettext("Chat") : gettext("Spectators' chat");
    byId("chat-news").textContent = isMuted ? gettext("muted") : count ? news : "";
  }

  /** A failure is made good at the next reconnection. */
  async function fetchLines() {
    const [request, held] = [++fetches, [...shown.keys()]];
    hidden.clear();
    /** @type {{lines: Line[]} | null} */
    const body = await fetchJson(`/api/games/${match.state.id}/chat`).catch(() => null);
    if (!body || request !== fetches) return;
    // Whatever the server no longer gives was hidden while the page was away, or is very old.
    drop(held.filter((id) => !body.lines.some((line) => line.id === id)));
    merge(body.lines);
  }

  /** After a logout, nothing of the last seat's room may stay for the next person to read. */
  function changeRoom() {
    drop([...shown.keys()]);
    failed.clear();
    field?.form?.reset();
    if (!match.seat) byId("announcer").replaceChildren();
    showUnsent();
    fetchLines();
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
    if (shown.has(line.id) || !isWanted(line)) return;
    merge([line]);
    // A crowd's chatter would drown the moves for a spectator who has not asked to hear it.
    const isHeard = !preference("mute_chat") && !isOwn(line) && (chat.open || line.seat);
    if (isHeard) announce([`${speaker(line)}: ${wording(line)}`]);
  });
  match.on("connection", (isOnline) => isOnline && fetchLines());
  match.on("chat_hidden", (id) => {
    hidden.add(id);
    drop([id]);
  });
  match.on("seat", changeRoom);
  match.on("state", ({ status }) => status !== match.state.status && showSummary());
  overhear.addEventListener("change", () => (overhear.checked ? fetchLines() : drop([...overheard])));
  chat.addEventListener("toggle", () => {
    list.scrollTop = list.scrollHeight;
    showSummary();
  });
  chat.open ||= matchMedia(ROOMY_SCREEN).matches;
  followPreferences(showSummary);
  showUnsent();
  if (match.isOnline) fetchLines();
}
