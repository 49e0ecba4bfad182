// A student's file is never changed, and a newer edition is announced and placed beside it.
// bayeslin/editions.py applies the same rule in `bayeslin lab`.
import { exclusively, find, folderOf, isSaved, sourceOf } from "./storage.js";
import { _ } from "./words.js";

const LITE = new URL("../../../", import.meta.url);
export const LESSON = /^(\d\d_\w+?)(?:_edition_(\d+))?\.ipynb$/;
const editionOf = (notebook) => notebook?.metadata?.bayeslin?.edition;

// A copy that names no edition is judged by its prose, since a student edits the code.
function isCurrent(copy, lesson) {
  if (editionOf(copy)) return editionOf(copy) === editionOf(lesson);
  const sources = new Set(copy?.cells?.map(sourceOf));
  return lesson.cells.every((cell) => cell.cell_type !== "markdown" || sources.has(sourceOf(cell)));
}

// The file that holds the current edition, or the name that a new one should have.
async function locate(contents, folder, stem, lesson) {
  let last = 1;
  for (const file of (await contents.get(folder.slice(0, -1), { content: true })).content) {
    const [, name, number = 1] = LESSON.exec(file.name) ?? [];
    if (name !== stem) continue;
    const copy = isSaved(file) ? (await find(contents, file.path, true))?.content : lesson;
    if (isCurrent(copy, lesson)) return { path: file.path, exists: true };
    last = Math.max(last, Number(number));
  }
  return { path: `${folder}${stem}_edition_${last + 1}.ipynb`, exists: false };
}

export async function offerNewerEdition(context, app, notices) {
  await context.ready;
  const { contents } = app.serviceManager;
  const [, stem] = LESSON.exec(context.contentsModel.name) ?? [];
  if (!stem || !context.model.cells) return;
  const listing = await (await fetch(new URL("api/contents/all.json", LITE))).json();
  if (!listing.content.some((file) => file.name === `${stem}.ipynb`)) return;
  const opened = context.model.toJSON();
  const response = await fetch(new URL(`files/${stem}.ipynb`, LITE), { cache: "no-cache" });
  const lesson = await response.json();
  if (isCurrent(opened, lesson)) return;

  const folder = folderOf(context.path);
  const place = () =>
    exclusively("editions", async () => {
      const { path, exists } = await locate(contents, folder, stem, lesson);
      if (!exists) await contents.save(path, { type: "notebook", format: "json", content: lesson });
      return path;
    });

  // It is placed and announced once. The button stays, since links lead to the older file.
  const offered = `bayeslin offered ${LITE.pathname}${folder}${editionOf(lesson)}`;
  let text = "";
  if (!localStorage.getItem(offered)) {
    text = _("This lesson has a newer edition, {path}. Your copy is unchanged.", { path: await place() });
    localStorage.setItem(offered, "yes");
  }
  notices.show("edition", text, _("Open the newer edition"), async () =>
    app.commands.execute("docmanager:open", { path: await place() }),
  );
}
