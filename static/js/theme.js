// Applies the remembered theme. It is written into every page, so that it runs before the page is
// first painted.

try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "system";
} catch {
  // A browser that blocks storage follows the system.
}
