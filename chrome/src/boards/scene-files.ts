// A scene holds its pictures whole, and is saved at each stroke. So they are taken out for saving, and go up once.
import type { BoardFile } from "../protocol.ts";

interface Scene {
  files?: Record<string, object | null>;
}

/** The ids that the server takes. A file with any other stays in its scene. */
const storableId = /^[\w-]{1,128}$/;

/** Leaves null in the place of each file. */
export function splitFiles(whole: string): { scene: string; files: BoardFile[] } {
  if (whole === "") return { scene: "", files: [] };
  const scene: Scene = JSON.parse(whole);
  const files: BoardFile[] = [];
  const entries = scene.files ?? {};
  for (const [id, file] of Object.entries(entries)) {
    if (!storableId.test(id)) continue;
    files.push({ id, content: JSON.stringify(file) });
    entries[id] = null;
  }
  return { scene: JSON.stringify(scene), files };
}

/** Puts the files back. One that the server lacks is left out, and the whiteboard draws a placeholder for it. */
export function joinFiles(split: string, contents: ReadonlyMap<string, string>): string {
  if (split === "") return "";
  const scene: Scene = JSON.parse(split);
  const entries = scene.files ?? {};
  for (const [id, file] of Object.entries(entries)) {
    if (file) continue;
    const content = contents.get(id);
    if (content) entries[id] = JSON.parse(content);
    else delete entries[id];
  }
  // Excalidraw writes its files with this indentation.
  return JSON.stringify(scene, null, 2);
}
