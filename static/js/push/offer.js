// The offer of notifications. The browser asks for its permission only when the button is pressed.

import { gettext } from "../i18n.js";
import { ask, fetchJson, timeout } from "../requests.js";

const offers = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-push-offer]")]);

/** @param {ServiceWorkerRegistration} registration */
async function subscribe({ pushManager }) {
  const { key } = await fetchJson("/api/push/key", undefined, timeout());
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    // The browser still holds a subscription for a key that the site no longer has.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  await ask("/api/push/subscriptions", subscription.toJSON());
}

/** @param {ServiceWorkerRegistration} registration */
async function accept(registration) {
  show(true, "", true);
  const permission = await Notification.requestPermission();
  if (permission === "default") return show(true);
  if (permission === "denied") return show(false, gettext("Your browser blocks this site's notifications."));
  await subscribe(registration).then(
    () => show(false, gettext("You will be notified on this device.")),
    () => show(true, gettext("Notifications could not be turned on.")),
  );
}

/** @param {boolean} isOffered */
function show(isOffered, words = "", isBusy = false) {
  for (const offer of offers) {
    offer.hidden = false;
    Object.assign(offer.children[0], { hidden: !isOffered, disabled: isBusy });
    offer.children[1].textContent = words;
  }
}

/** @param {ServiceWorkerRegistration} registration */
async function clearNotice(registration) {
  const tag = offers.find(({ dataset }) => dataset.subject)?.dataset.subject;
  if (!tag || document.hidden) return;
  for (const notice of await registration.getNotifications({ tag })) notice.close();
}

/** @param {ServiceWorkerRegistration} registration */
function setUp(registration) {
  for (const offer of offers) offer.children[0].addEventListener("click", () => accept(registration));
  if (Notification.permission !== "granted" || !("subscribed" in offers[0].dataset)) return show(true);
  // The browser may have renewed its subscription, and the player may have changed language.
  subscribe(registration).catch(() => show(true));
  clearNotice(registration);
  document.addEventListener("visibilitychange", () => clearNotice(registration));
}

// Plain HTTP has no workers, and an iPhone has push only on a site that is on its home screen.
if (navigator.serviceWorker && "PushManager" in window && window.Notification?.permission !== "denied") {
  navigator.serviceWorker.ready.then(setUp);
}
