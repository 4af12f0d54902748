import { type Boot, isModeShortcut } from "../../sdk/src/protocol/index.ts";
import type { App } from "./app.ts";
import { banner } from "./components/banner.ts";
import { card } from "./components/card.ts";
import { h } from "./components/dom.ts";
import { overlay } from "./components/overlay.ts";
import { panel } from "./components/panel.ts";
import { endForPage, send } from "./components/send.ts";
import { scrim } from "./components/sheet.ts";
import { toast } from "./components/toast.ts";
import { topBar } from "./components/top-bar.ts";
import { viewport } from "./components/viewport.ts";
import { Api } from "./services/api.ts";
import { Artifact } from "./services/artifact.ts";
import { followReplies, labelTab } from "./services/attention.ts";
import { Boards } from "./services/boards.ts";
import { followChanges } from "./services/changes.ts";
import { reportFailures } from "./services/failures.ts";
import { fitAboveKeyboard } from "./services/keyboard.ts";
import { followLayout } from "./services/layout.ts";
import { answerSnapshotCalls, followScripts } from "./services/live.ts";
import { followTargets } from "./services/marks.ts";
import { Navigation } from "./services/navigation.ts";
import { Outbox } from "./services/outbox.ts";
import { fromPage, PageAnswers } from "./services/page-answers.ts";
import { followReleases } from "./services/releases.ts";
import { followSaves } from "./services/saves.ts";
import { Sending } from "./services/sending.ts";
import { stayConnected } from "./services/socket.ts";
import { chooseMode, resumeTab } from "./services/tab.ts";
import { Uploads } from "./services/uploads.ts";
import { Writing } from "./services/writing.ts";
import { notesOf } from "./store/notes.ts";
import { initialState } from "./store/state.ts";
import { Store } from "./store/store.ts";

const boot: Boot = JSON.parse(document.body.dataset.boot ?? "");
const store = new Store({ ...initialState(), guest: boot.guest });
const api = new Api(boot);
const uploads = new Uploads(store, api, boot.key);
const outbox = new Outbox(store, api, uploads, boot.key);
const writing = new Writing(store, outbox);
const artifact = new Artifact(store, api, boot);
const parts = { boot, store, api, artifact, uploads, writing, sending: new Sending(store, outbox, writing) };
const app: App = {
  ...parts,
  boards: new Boards({ ...parts, outbox }),
  pageAnswers: new PageAnswers(parts),
  navigation: new Navigation(store, artifact, boot),
};

app.pageAnswers.onSend = () => send(app, fromPage);
app.pageAnswers.onEnd = (byPerson) => endForPage(app, byPerson);
artifact.on("pick", (pick) => writing.pick(pick));
artifact.on("toggleMode", () => chooseMode(store));
// A stray click closes an empty card, but leaves one with words in it alone.
artifact.on(
  "dismiss",
  () => notesOf(store.state).has(store.state.card?.promptId ?? "") || store.update({ card: undefined }),
);

resumeTab(store, writing, boot);
stayConnected(store, api, outbox.writer, followReleases(store, boot.release));
fitAboveKeyboard();
followTargets(store, api, artifact);
followSaves(store, api, artifact);
followChanges(store, api);
followScripts(store, api, artifact);
answerSnapshotCalls(store, api, artifact);
followLayout(store, api, artifact);
labelTab(store);
followReplies(store, boot.key);
if (!boot.guest) reportFailures(store, api, artifact);

const stage = h("div", { class: "stage" }, viewport(app, artifact.element, overlay(app), card(app)), toast(app));
document.body.replaceChildren(topBar(app), h("main", {}, banner(app), stage), scrim(app), panel(app));

// A file that is dropped beside a text box would otherwise take the tab's place.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
addEventListener("keydown", (event) => {
  if (!isModeShortcut(event)) return;
  event.preventDefault();
  chooseMode(store);
});
