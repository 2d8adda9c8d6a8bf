// Keeps the tree that somebody explores: loads it, saves each change, and merges in other tabs' changes.

import { gettext, interpolate } from "../i18n.js";
import { ask, fetchJson, reasonOf, timeout, unreachable } from "../requests.js";
import { authorControls, readerControls } from "./controls.js";
import { draftsOf } from "./drafts.js";
import { EMPTY, isSame, merged } from "./merging.js";

/** @import { Tree } from "./merging.js" */

/**
 * @typedef {object} Keeping
 * @property {{game: string} | {rules: string, fen: string}} subject
 * @property {HTMLElement} place For the status line and the controls.
 * @property {(tree: Tree) => void} onLoad Replaces the board's tree. It is called again whenever
 *   another tab's or device's changes have been merged in.
 */

/** @typedef {{tree: Tree, version: string, download: string | null, link: string | null}} Study */

/** Changes wait this long, so that a run of moves or letters is one request. */
const SAVE_AFTER_MS = 1500;
const LONGEST_RETRY_MS = 30_000;

/**
 * @param {Keeping} keeping
 * @returns {(tree: Tree) => void} Call it at each change.
 */
export function keepStudy(keeping) {
  const secret = new URLSearchParams(location.search).get("study");
  if (!secret) return keepOwn(keeping);
  readShared(keeping, secret);
  return () => {};
}

/**
 * @param {Keeping} keeping
 * @param {string} secret
 */
async function readShared(keeping, secret, controls = readerControls(keeping.place)) {
  const address = `/api/study/shared/${encodeURIComponent(secret)}?${new URLSearchParams(keeping.subject)}`;
  const response = await fetch(address, { signal: timeout() }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (reply?.tree) {
    controls.show(reply);
    keeping.onLoad(reply.tree);
  } else if (response?.status === 404) {
    controls.say(gettext("This study is no longer shared."), true);
  } else {
    controls.say(gettext("The study has not arrived yet. Trying again…"), true);
    setTimeout(readShared, 2 * SAVE_AFTER_MS, keeping, secret, controls);
  }
}

/** @param {Keeping} keeping */
function keepOwn({ subject, place, onLoad }) {
  const drafts = draftsOf(Object.values(subject).join());
  const controls = authorControls(place, setShared);
  /** @type {Study | null} As the server last had it. */
  let stored = null;
  let tree = EMPTY;
  let isUnsaved = false;
  let isDrafted = true;
  let failures = 0;
  let timer = 0;
  let requests = Promise.resolve();

  /** One request at a time, so that each knows the version that the last one made. */
  function sync() {
    clearTimeout(timer);
    timer = 0;
    requests = requests.then(exchange).then(succeed, fail);
    return requests;
  }

  async function exchange() {
    if (!stored || !isUnsaved) await load();
    while (stored && isUnsaved) {
      const sent = tree;
      const reply = await ask("/api/study", { ...subject, tree: sent, version: stored.version });
      if (!reply.saved) {
        takeIn(reply.study);
        continue;
      }
      isUnsaved = tree !== sent;
      note(reply.study);
      if (timer) return;
    }
  }

  async function load() {
    const study = await fetchJson("/api/study", subject, timeout()).catch(() => {
      throw new Error(unreachable());
    });
    if (study.version === stored?.version) note(study);
    else takeIn(study, stored ? [] : drafts.takeOver());
  }

  /**
   * @param {Study} study
   * @param {import("./drafts.js").Draft[]} [left]
   */
  function takeIn(study, left = []) {
    const changes = isUnsaved ? [...left, { base: stored?.tree ?? EMPTY, tree }] : left;
    tree = changes.reduce((theirs, change) => merged(change.base, change.tree, theirs), study.tree);
    isUnsaved = !isSame(tree, study.tree);
    note(study);
    onLoad(tree);
  }

  /** @param {Study} study */
  function note(study) {
    stored = study;
    keepDraft();
    controls.show(study);
  }

  function keepDraft() {
    isDrafted = drafts.keep(isUnsaved ? { base: stored?.tree ?? EMPTY, tree } : null);
  }

  function succeed() {
    failures = 0;
    if (isUnsaved) controls.say(gettext("Saving…"));
    else controls.say(stored?.download ? gettext("Saved") : gettext("Your lines and comments are saved as you go."));
  }

  /** @param {unknown} error */
  function fail(error) {
    clearTimeout(timer);
    timer = setTimeout(sync, Math.min(SAVE_AFTER_MS * 2 ** failures++, LONGEST_RETRY_MS));
    const reason = reasonOf(error);
    if (!isUnsaved) {
      if (!stored) controls.say(gettext("The study has not arrived yet. Trying again…"), true);
    } else if (reason === unreachable()) {
      controls.say(gettext("Not saved yet: there is no connection. Trying again…"), true);
    } else {
      controls.say(interpolate(gettext("Not saved. %(reason)s"), { reason }), true);
    }
  }

  /** @param {boolean} shared */
  function setShared(shared) {
    requests = (isUnsaved ? sync() : requests)
      .then(() => ask("/api/study/link", { ...subject, shared }))
      .then(
        (study) => {
          controls.show(study);
          if (!isUnsaved) succeed();
        },
        (error) => controls.say(reasonOf(error), true),
      );
    return requests;
  }

  addEventListener("online", sync);
  // A page that is hidden may never run again, and one that comes back may have fallen behind.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) sync();
    else if (stored && isUnsaved) {
      ask("/api/study", { ...subject, tree, version: stored.version }, { keepalive: true }).catch(() => {});
    }
  });
  addEventListener("beforeunload", (event) => {
    if (isUnsaved && !isDrafted) event.preventDefault();
  });
  sync();

  return (/** @type {Tree} */ changed) => {
    if (isSame(changed, tree)) return;
    tree = { lines: [...changed.lines], comments: { ...changed.comments } };
    isUnsaved = true;
    keepDraft();
    if (!failures) controls.say(gettext("Saving…"));
    if (failures) clearTimeout(timer);
    if (failures || !timer) timer = setTimeout(sync, SAVE_AFTER_MS);
  };
}
