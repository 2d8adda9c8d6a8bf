// Offers of a draw, a takeback and a rematch: making, answering and withdrawing them, and the
// series that rematches add up to.

import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { playerName } from "./narration.js";
import { announce, showRefusal, withdrawRefusal, writeNamed } from "./page.js";
import { playSound } from "./sounds.js";

/** @import { Offer, State } from "../socket.js" */
/** @import { LiveMatch } from "./live-match.js" */

/** @type {Offer["kind"][]} */
const KINDS = ["draw", "takeback", "rematch"];

/** @param {LiveMatch} match */
export function setUpOffers(match) {
  /** What became of the viewer's last offer. A new offer, or the end of the game, outdates it. */
  let outcome = "";

  /** @param {boolean} accept */
  function answer(accept) {
    const { offer } = match.state;
    if (offer) match.sendOnce({ type: "answer", kind: offer.kind, accept });
  }

  /** @param {State} previous */
  function tell(previous) {
    const [{ state, seat, opponent }, { moves, status, rematch }] = [match, previous];
    const [offer, before] = [openOffer(state), openOffer(previous)];
    if (offer || state.status !== status) withdrawRefusal(outcome);
    if (offer?.kind === before?.kind && offer?.by === before?.by) return;
    if (offer) {
      // A key that was about to answer the last offer must not answer this one.
      if (byId("offer").contains(document.activeElement)) byId("standing").focus({ preventScroll: true });
      announce([offerWords(match, offer)]);
      if (offer.by === opponent) playSound("turn");
      return;
    }
    const hasPlayedOn = state.status === "playing" && state.ply > previous.ply && state.moves.startsWith(moves);
    if (hasPlayedOn && before?.by === seat) showRefusal((outcome = lapseWords(before)));
    // Anything else that an offer led to, or was ended by, speaks for itself.
    if (state.moves !== moves || state.status !== status || state.rematch !== rematch) return;
    const isWithdrawn = match.outbox.holds({ type: "answer", kind: before?.kind, accept: false });
    const isDeclined = before?.by === seat && !isWithdrawn && match.may(before.kind);
    if (opponent && isDeclined) {
      outcome = interpolate(gettext("%(name)s declined."), { name: playerName(state, opponent) });
      showRefusal(outcome);
    } else {
      announce([gettext("The offer is closed.")]);
    }
  }

  for (const kind of KINDS) {
    byId(kind).addEventListener("click", () => match.sendOnce({ type: "offer", kind }));
  }
  byId("accept").addEventListener("click", () => answer(true));
  byId("decline").addEventListener("click", () => answer(false));
  byId("withdraw").addEventListener("click", () => answer(false));
  match.on("seat", () => show(match));
  match.follow((previous) => {
    show(match);
    tell(previous);
    // Only as it starts: a player who comes back to look at this match may stay.
    if (!match.state.rematch || previous.rematch) return;
    if (match.seat) location.assign(`/games/${match.state.rematch}`);
    else announce([gettext("A rematch has started.")]);
  });
}

/**
 * The computer grants all but a draw, so quickly that a wait for its answer would only flicker.
 * @param {State} state
 */
function openOffer({ offer, computer }) {
  return computer && offer?.kind !== "draw" ? null : offer;
}

/** @param {LiveMatch} match */
function show(match) {
  const { state, seat, opponent } = match;
  const [{ rematch }, offer] = [state, openOffer(state)];
  for (const kind of KINDS) byId(kind).hidden = !match.may(kind);
  // At one device there is nobody to offer it to, and one press would end the game.
  if (!opponent) byId("draw").hidden = true;
  for (const kind of KINDS) byId(kind).setAttribute("aria-disabled", String(Boolean(state.offer)));

  byId("offer").hidden = !offer;
  byId("again").toggleAttribute("data-offered", Boolean(offer));
  writeNamed(byId("offer-words"), offer ? offerWords(match, offer) : "", state);
  byId("accept").hidden = byId("decline").hidden = offer?.by !== opponent;
  byId("withdraw").hidden = offer?.by !== seat;
  byId("follow").hidden = !rematch;
  if (rematch) byId("follow").setAttribute("href", `/games/${rematch}`);
  byId("series").textContent = seriesWords(state);
}

/**
 * @param {LiveMatch} match
 * @param {Offer} offer
 */
function offerWords({ state, seat }, { kind, by }) {
  const [own, theirs] = {
    draw: [gettext("You offered a draw."), gettext("%(name)s offers a draw.")],
    takeback: [gettext("You asked for a takeback."), gettext("%(name)s asks for a takeback.")],
    rematch: [gettext("You offered a rematch."), gettext("%(name)s offers a rematch.")],
  }[kind];
  return by === seat ? own : interpolate(theirs, { name: playerName(state, by) });
}

/** @param {Offer} offer */
function lapseWords({ kind }) {
  return kind === "draw"
    ? gettext("Your offer of a draw lapsed with that move.")
    : gettext("Your request for a takeback lapsed with that move.");
}

/** @param {State} state */
function seriesWords(state) {
  const earlierMatches = state.series[0] + state.series[1] - (state.result ? 1 : 0);
  // At one device the players have no names to keep their points under when sides swap.
  if (earlierMatches <= 0 || state.origin === "one_device") return "";
  const [southPoints, northPoints] = state.series.map((points) =>
    String(points).replace(/(^0)?\.5$/, "½"),
  );
  const text = gettext("Series: %(south)s %(southPoints)s, %(north)s %(northPoints)s");
  const [south, north] = [playerName(state, "south"), playerName(state, "north")];
  return interpolate(text, { south, north, southPoints, northPoints });
}
