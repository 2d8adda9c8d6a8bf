// The scorer's own tools: a result that the board does not show, and the engine's view.

import { SIDES } from "../board/board.js";
import { byId } from "../by-id.js";
import { gettext, interpolate } from "../i18n.js";
import { playerName } from "../live/narration.js";
import { showRefusal } from "../live/page.js";
import { ask, reasonOf } from "../requests.js";

/** @import { LiveMatch } from "../live/live-match.js" */
/** @import { Relay } from "./main.js" */

/** @param {Relay} relay */
export function setUpScorer({ match, commentary }) {
  setUpResult(match);
  const engine = /** @type {HTMLInputElement} */ (byId("engine"));
  let unanswered = 0;
  let sending = Promise.resolve();
  const show = () => unanswered || (engine.checked = commentary.engine);
  commentary.follow(show);
  engine.addEventListener("change", () => {
    const on = engine.checked;
    unanswered++;
    // In turn, so that the last press is the one that holds.
    sending = sending
      .then(() => commentary.change("engine", { on }))
      .catch((error) => showRefusal(reasonOf(error)))
      .then(() => void (unanswered--, show()));
  });
}

/** @param {LiveMatch} match */
function setUpResult(match) {
  const choice = /** @type {HTMLSelectElement} */ (byId("ending"));
  const losses = { resignation: gettext("%(name)s resigned"), timeout: gettext("%(name)s lost on time") };

  function offerEndings() {
    const option = (/** @type {string} */ words, /** @type {object} */ ending) => new Option(words, JSON.stringify(ending));
    const wins = Object.entries(losses).flatMap(([reason, words]) =>
      SIDES.map((loser, index) =>
        option(interpolate(words, { name: playerName(match.state, loser) }), { winner: SIDES[1 - index], reason }),
      ),
    );
    const draw = option(gettext("They agreed a draw"), { winner: null, reason: "agreement" });
    choice.replaceChildren(new Option(gettext("How did it end?"), ""), ...wins, draw);
  }

  offerEndings();
  byId("result").addEventListener("toggle", offerEndings);
  byId("result-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const { id, version } = match.state;
    ask(`/api/games/${id}/result`, { ...JSON.parse(choice.value), version }).catch((error) => showRefusal(reasonOf(error)));
  });
}
