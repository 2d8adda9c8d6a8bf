// Starts the service worker, once the page has all that it needs itself.

function register() {
  // A browser may refuse, as in a private window. The site needs no worker.
  navigator.serviceWorker.register("/service-worker.js").catch(() => {});
}

// Plain HTTP has no workers. Without preloading, each page would wait for the worker to wake.
if (navigator.serviceWorker && "NavigationPreloadManager" in window) {
  if (document.readyState === "complete") register();
  else addEventListener("load", register);
}

export {};
