// Shows a list's dates by the viewer's own day, and has the server filter by that day too.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const cookie = `time_zone=${timeZone}:${-new Date().getTimezoneOffset()}`;
const isSet = () => document.cookie.split("; ").includes(cookie);

if (!isSet()) {
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  // This list was filtered by another zone's days. A browser that refuses cookies keeps it.
  const filters = new URLSearchParams(location.search);
  if (isSet() && (filters.get("since") || filters.get("until"))) location.reload();
}

/** @param {ParentNode} root */
export function showLocalDays(root) {
  for (const time of root.querySelectorAll("time")) {
    if ("localDay" in time.dataset) {
      const language = document.documentElement.lang;
      time.textContent = new Date(time.dateTime).toLocaleDateString(language, { dateStyle: "medium" });
    }
  }
}

showLocalDays(document);
