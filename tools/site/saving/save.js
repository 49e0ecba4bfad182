// Saving that loses nothing, whatever is typed during a save or in another tab.
import { canMerge, mergeCells } from "./merge.js";
import { exclusively, find, isSaved, snapshot } from "./storage.js";
import { _ } from "./words.js";

export function saveSafely(context, contents, notices) {
  const { model } = context;
  const save = context.save.bind(context);
  const revert = context.revert.bind(context);
  const tabs = new BroadcastChannel("bayeslin saves");
  let known; // the stored version that this tab has last seen: its content and its time
  let changed = false;

  const remember = ({ content }) => {
    known = { content, time: context.contentsModel.last_modified };
  };
  // JupyterLite would take an unfinished save for another program's write, so saves take turns.
  let queue = context.ready.then(() => remember(snapshot(context)));
  function inTurn(work) {
    const done = queue.then(() => exclusively(context.path, work));
    queue = done.catch(() => {});
    return done;
  }

  async function keepBeside({ type, format, content }) {
    for (let number = 1; ; number++) {
      const path = context.path.replace(/(\.[^./]*)?$/, `_other_tab_${number}$1`);
      if (await find(contents, path)) continue;
      await contents.save(path, { type, format, content });
      return path;
    }
  }

  async function takeInOtherTabs() {
    const listed = await find(contents, context.path);
    if (!isSaved(listed) || listed.last_modified === known.time) return;
    const stored = await contents.get(context.path, { content: true });
    const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
    const mine = snapshot(context).content;
    const wasDirty = model.dirty;
    if (canMerge(known.content, stored.content, mine)) {
      if (mergeCells(known.content, stored.content, model.sharedModel)) {
        notices.show("conflict", _("Another tab changed the same cell. Both versions are kept here."));
      }
    } else if (!wasDirty && typeof mine === typeof stored.content) {
      if (model.cells) model.fromJSON(stored.content);
      else model.fromString(stored.content);
    } else if (!same(stored.content, known.content) && !same(stored.content, mine)) {
      const path = await keepBeside(stored);
      notices.show("conflict", _("Another tab changed this file. Its version is kept as {path}.", { path }));
    }
    model.dirty = wasDirty; // or two tabs would answer each other's saves for ever
    known = { content: stored.content, time: stored.last_modified };
  }

  model.contentChanged.connect(() => {
    changed = true;
  });
  context.save = () =>
    inTurn(async () => {
      await takeInOtherTabs();
      // JupyterLite cannot save a file that another tab has renamed or deleted.
      const exists = await find(contents, context.path);
      if (!exists) await contents.save(context.path, snapshot(context));
      // The other tabs' changes are in, so the dialog that discards one side is not needed.
      context.lastModifiedCheckMargin = Infinity;
      changed = false;
      const written = snapshot(context);
      await save();
      remember(written);
      if (changed) model.dirty = true; // JupyterLite marks a change during a save as saved
      tabs.postMessage(context.path);
    });
  context.revert = () => inTurn(() => revert().then(() => remember(snapshot(context))));

  tabs.onmessage = ({ data }) => data === context.path && inTurn(takeInOtherTabs);
  // A hidden tab's timers are slowed, and a phone may close it without warning.
  const saveIfHidden = () => document.hidden && model.dirty && context.save();
  document.addEventListener("visibilitychange", saveIfHidden);
  context.disposed.connect(() => {
    tabs.onmessage = null;
    document.removeEventListener("visibilitychange", saveIfHidden);
  });
}
