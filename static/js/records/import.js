// Refuses an import that is too large before it is sent, which on a slow link would take minutes.

/** @param {HTMLFormElement} form */
function checkSize(form) {
  const fields = new FormData(form);
  const { size } = new Blob([fields.get("file") ?? fields.get("text") ?? ""]);
  const fits = size <= Number(form.dataset.mostBytes);
  /** @type {HTMLElement} */ (form.querySelector(".notice")).hidden = fits;
  return fits;
}

for (const form of document.forms) {
  if (form.dataset.mostBytes) {
    form.addEventListener("change", () => checkSize(form));
    form.addEventListener("submit", (event) => checkSize(form) || event.preventDefault());
  }
}

export {};
