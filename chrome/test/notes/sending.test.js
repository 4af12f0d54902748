import { expect, test, vi } from "vitest";
import { Sending } from "../../src/notes/sending.ts";
import { freshBrowser, openTab, settle, stored } from "../support.js";

test("a send that is refused for a file gives the reason that the file was refused for", async () => {
  freshBrowser();
  const tab = openTab();
  tab.update({ full: true, notes: [stored("a", "queued")] });
  const uploads = { problemWithNote: vi.fn() };
  new Sending({ ...tab, uploads }).sendOne("a");
  await settle();
  uploads.problemWithNote.mockReturnValue("a.png is not an image");
  tab.requests[0].resolve({ version: 1, refused: [{ code: "VALIDATION_ERROR", error: "it has not been uploaded" }] });
  await settle();
  expect(tab.notices.problem.value).toBe("a.png is not an image");
});
