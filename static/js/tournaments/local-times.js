// Moments, which the server writes in UTC, in the viewer's own time zone.

import { locale } from "../i18n.js";

/** @type {Intl.DateTimeFormatOptions} */
const IN_FULL = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
};

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale(), IN_FULL);
  }
}
