// Everything that the student has saved or has open, as one zip file.
import { isSaved, snapshot } from "./storage.js";
import { _ } from "./words.js";
import { zip } from "./zip.js";

async function* savedFiles(contents, folder = "") {
  for (const file of (await contents.get(folder, { content: true })).content) {
    if (file.type === "directory") yield* savedFiles(contents, file.path);
    else if (isSaved(file)) yield contents.get(file.path, { content: true });
  }
}

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  const text = typeof content === "string" ? content : JSON.stringify(content, null, 1);
  return new TextEncoder().encode(text);
}

export async function downloadWork(contents, documents) {
  const files = new Map();
  for await (const file of savedFiles(contents)) files.set(file.path, bytesOf(file));
  // An open document may be newer than its file, above all if the browser's storage is full.
  for (const context of documents) {
    if (context.isReady && (context.model.dirty || !files.has(context.path))) {
      files.set(context.path, bytesOf(snapshot(context)));
    }
  }
  if (!files.size) throw new Error(_("nothing has been saved in this browser yet"));

  const link = document.createElement("a");
  link.href = URL.createObjectURL(zip(files));
  link.download = "bayeslin-work.zip";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
