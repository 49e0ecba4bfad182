// A JupyterLite extension that looks after a student's work. This file is what JupyterLab's builder
// would generate. The modules import nothing from JupyterLab, so they need no build.
(() => {
  const main = new URL("plugin.js", document.currentScript.src);
  // The fonts must be named before any text is drawn, or Chromium keeps its boxes for missing letters.
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("bar.css", main) });
  const styled = new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
  document.head.append(sheet);
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["bayeslin-saving"] = {
    init() {},
    async get() {
      const { plugin } = await import(main);
      await styled;
      return () => plugin;
    },
  };
})();
