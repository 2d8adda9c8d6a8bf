// Keeps the browser's history from sending a form again, or from showing an old one.

// A page that answered a form, as with a fault to mend, is fetched afresh by Back and Reload.
if ("answersForm" in document.body.dataset) history.replaceState(history.state, "");

// The server takes a second press on the same page for a repeat. So a page that Back brings out of
// the browser's cache must be renewed, or its button would lead to what it made the last time.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export {};
