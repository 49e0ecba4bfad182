// Mends two faults of JupyterLite 0.6 that frequent saving brings out. A change made during a save
// is marked as saved, and so is lost without warning. And a save that begins during another takes
// the first one's write for someone else's, and offers to revert.
(() => {
  function mend(_widget, context) {
    const save = context.save.bind(context);
    let running = null;
    let changed = false;
    context.model.contentChanged.connect(() => {
      changed = true;
    });
    context.save = async () => {
      while (running) await running;
      changed = false;
      running = save().finally(() => {
        running = null;
      });
      await running;
      if (changed) context.model.dirty = true;
    };
  }

  const plugin = {
    id: "bayeslin-saving:plugin",
    autoStart: true,
    activate({ docRegistry }) {
      for (const kind of ["Notebook", "Editor"]) {
        docRegistry.addWidgetExtension(kind, { createNew: mend });
      }
    },
  };

  // What JupyterLab's builder would wrap around the plugin. With no imports, it needs no build.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["bayeslin-saving"] = { init() {}, get: async () => () => plugin };
})();
