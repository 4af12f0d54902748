// The page that lists every review.
import {
  type InboxMessage,
  type InboxRow,
  SocketProtocol,
  SocketTokenPrefix,
} from "../../../sdk/src/protocol/index.ts";
import { fill, h, setText } from "../components/dom.ts";
import { icon } from "../components/icons.ts";
import { Api, Refusal } from "../services/api.ts";
import { Store } from "../store/store.ts";
import { drawList } from "./list.ts";

const retryAfter = 1500;

const api = new Api({ key: "inbox" });
const store = new Store<{ reviews?: InboxRow[]; search: string; trouble: string }>({ search: "", trouble: "" });
const search = h("input", {
  type: "search",
  placeholder: "Search reviews",
  "aria-label": "Search reviews",
  oninput: () => store.update({ search: search.value }),
});
const [trouble, list] = [h("div", { role: "status" }), h("div", { class: "inbox-list" })];
let socket: WebSocket | undefined;

function connect(): void {
  socket?.close();
  const opened = new WebSocket(api.socketAddress, [SocketProtocol, SocketTokenPrefix + api.token]);
  opened.onmessage = ({ data }: MessageEvent<string>) =>
    store.update({ reviews: (JSON.parse(data) as InboxMessage).reviews, trouble: "" });
  opened.onclose = () => socket === opened && reconnect();
  socket = opened;
}

function reconnect(): void {
  setTimeout(async () => {
    try {
      await api.get("link");
      connect();
    } catch (error) {
      const why = error instanceof Refusal ? "This link no longer works." : "Lavish is not running, or out of reach.";
      store.update({ trouble: `${why} This list may be out of date; “lavish inbox” brings it back.` });
      reconnect();
    }
  }, retryAfter);
}

store.watch(
  (state) => [state.trouble],
  (state) => fill(trouble, state.trouble && h("div", { class: "banner" }, icon("warning"), h("p", {}, state.trouble))),
);
const draw = () => store.state.reviews && drawList(list, store.state.reviews, store.state.search);
store.watch(
  (state) => [state.reviews, state.search],
  ({ reviews = [] }) => {
    const waiting = reviews.filter(({ turn }) => turn === "person").length;
    setText(document.querySelector("title") ?? list, `${waiting > 0 ? `(${waiting}) ` : ""}Inbox · Lavish`);
    draw();
  },
);
setInterval(draw, 60_000);
// A phone that has slept may hold a socket that is dead.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});

const identity = h("div", { class: "identity" }, h("span", { class: "logo" }, icon("logo")), h("h1", {}, "Inbox"));
document.body.replaceChildren(h("header", { class: "inbox-bar" }, identity, search), h("main", {}, trouble, list));
connect();
