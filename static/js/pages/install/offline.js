// The offline page stands at the address that was wanted, so reloading it tries that again.

const retry = () => location.reload();

document.getElementById("retry")?.addEventListener("click", retry);
addEventListener("online", retry);

export {};
