// What page.py asks of a page. This file is one expression.

({
  text: (selector) => document.querySelector(selector)?.innerText ?? "",

  pits: () => [...document.querySelectorAll("button[data-pit]")].map((pit) => Number(pit.dataset.seeds)),

  /** The middle of a control, once it is uncovered and enabled. The next click has an outcome. */
  aim(selector, name) {
    const control = [...document.querySelectorAll(selector)].find(
      (one) => one.offsetWidth && (one.getAttribute("aria-label") ?? one.innerText).includes(name),
    );
    if (document.readyState !== "complete" || !control) return null;
    if (control.matches(":disabled, [aria-disabled=true]")) return null;
    const middle = () => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    };
    const isInReach = () => control.contains(document.elementFromPoint(...middle()));
    if (!isInReach()) control.scrollIntoView({ block: "center", behavior: "instant" });
    if (!isInReach()) return null;

    // The outcome must outlive the page, since a press can lead to another.
    sessionStorage.outcome = "";
    window.aiming?.abort();
    const { signal } = (window.aiming = new AbortController());
    addEventListener("pointerup", () => (sessionStorage.outcome = "missed"), { signal, capture: true });
    // The press guard stops a click before it comes down to the document.
    const judge = (event) => {
      if (control.contains(event.target)) sessionStorage.outcome = "hit";
      else if (sessionStorage.outcome !== "hit") {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    document.addEventListener("click", judge, { signal, capture: true });
    return middle();
  },

  outcome: () => sessionStorage.outcome,
})
