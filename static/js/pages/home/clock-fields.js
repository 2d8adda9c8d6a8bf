// The choice of a clock in a form: only the chosen clock's details are shown and sent.

/** @param {HTMLFormElement} form */
export function setUpClockFields(form) {
  function showDetails() {
    const clock = String(form.clock.value);
    const kind = clock.includes("+") ? "preset" : clock;
    for (const details of form.querySelectorAll("[data-clock]")) {
      const isIdle = details.getAttribute("data-clock") !== kind;
      details.toggleAttribute("hidden", isIdle);
      if (details instanceof HTMLFieldSetElement) details.disabled = isIdle;
    }
  }
  form.addEventListener("change", showDetails);
  addEventListener("pageshow", showDetails);
  showDetails();
}
