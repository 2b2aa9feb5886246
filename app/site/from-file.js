// A browser runs no module of a page that is opened as a file. This plain script says so, in place of a blank page.

if (location.protocol === "file:") {
  document.querySelector("#loading").textContent =
    "Calcula cannot start from a file: put this folder on a web host, or run python3 -m http.server in it. " +
    "Calcula ne démarre pas depuis un fichier\u00a0: mettez ce dossier sur un site web.";
}
