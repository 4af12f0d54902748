import type { Needs } from "../app.ts";

/** Tells the person when a save has taken away the field that held a file of theirs, unless they had sent that file. */
export function reportLostFiles({ artifact, notices, notes }: Needs<"artifact" | "notices" | "notes">): void {
  artifact.on("filesLost", (names) => {
    const sent = [...notes.all.value.values()].filter((note) => note.state === "sent" && !note.theirs);
    const sentNames = sent.flatMap((note) => note.attachments ?? []).map(({ name }) => name);
    const lost = names.filter((name) => !sentNames.includes(name));
    if (lost.length > 0) notices.alert(`The page has changed, and its form no longer holds ${lost.join(", ")}.`);
  });
}
