import { type Boot, isModeShortcut } from "../../sdk/src/protocol/index.ts";
import type { App } from "./app.ts";
import { banner } from "./components/banner.ts";
import { card } from "./components/card.ts";
import { h } from "./components/dom.ts";
import { overlay } from "./components/overlay.ts";
import { panel } from "./components/panel.ts";
import { toast } from "./components/toast.ts";
import { topBar } from "./components/top-bar.ts";
import { Api } from "./services/api.ts";
import { Artifact } from "./services/artifact.ts";
import { followChanges } from "./services/changes.ts";
import { reportFailures } from "./services/failures.ts";
import { followTargets } from "./services/marks.ts";
import { Navigation } from "./services/navigation.ts";
import { Outbox } from "./services/outbox.ts";
import { followSaves } from "./services/saves.ts";
import { stayConnected } from "./services/socket.ts";
import { chooseMode, labelTab, resumeTab } from "./services/tab.ts";
import { Writing } from "./services/writing.ts";
import { notesOf } from "./store/notes.ts";
import { initialState } from "./store/state.ts";
import { Store } from "./store/store.ts";

const boot: Boot = JSON.parse(document.body.dataset.boot ?? "");
const store = new Store(initialState());
const api = new Api(boot);
const writing = new Writing(store, new Outbox(store, api, boot.key));
const artifact = new Artifact(store, api, boot);
const app: App = { boot, store, api, artifact, writing, navigation: new Navigation(store, artifact, boot) };

artifact.on("pick", (pick) => writing.pick(pick));
artifact.on("toggleMode", () => chooseMode(store));
// A stray click closes an empty card, but leaves one with words in it alone.
artifact.on(
  "dismiss",
  () => notesOf(store.state).has(store.state.card?.promptId ?? "") || store.update({ card: undefined }),
);

resumeTab(store, writing, boot);
stayConnected(store, api);
followTargets(store, api, artifact);
followSaves(store, api, artifact);
followChanges(store, api);
labelTab(store);
reportFailures(store, api, artifact);

const stage = h("div", { class: "stage" }, artifact.element, overlay(app), card(app), toast(app));
document.body.replaceChildren(topBar(app), h("main", {}, banner(app), stage), panel(app));

addEventListener("keydown", (event) => {
  if (!isModeShortcut(event)) return;
  event.preventDefault();
  chooseMode(store);
});
