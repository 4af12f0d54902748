import {
  type ServerMessage,
  SocketProtocol,
  SocketTokenPrefix,
  type TabMessage,
} from "../../../sdk/src/protocol/index.ts";
import { type AppStore, applyUpdate } from "../store/state.ts";
import { type Api, Refusal } from "./api.ts";
import { narrowScreen } from "./tab.ts";

/** A blip shorter than this shows nothing. */
const patience = 2000;
const longestWait = 2000;
/** A socket that does not answer within this time of a wake-up died in the sleep. */
const wakePatience = 2500;

/** Keeps the store's copy of the review in step with the server, for as long as the tab lives. */
export function stayConnected(
  store: AppStore,
  api: Api,
  writer: string,
  onMessage: (message: ServerMessage) => void,
): void {
  let socket: WebSocket | undefined;
  let wait = 0;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let overdue: ReturnType<typeof setTimeout> | undefined;
  let unanswered: ReturnType<typeof setTimeout> | undefined;
  let saidHidden = false;
  let expiry: ReturnType<typeof setTimeout> | undefined;

  function connect(): void {
    const opened = new WebSocket(api.socketAddress, [SocketProtocol, SocketTokenPrefix + api.token]);
    saidHidden = false;
    opened.onopen = reportVisibility;
    opened.onmessage = ({ data }: MessageEvent<string>) => socket === opened && receive(JSON.parse(data));
    opened.onclose = () => socket === opened && disconnected();
    socket = opened;
  }

  function receive(message: ServerMessage): void {
    const { update, stopping, hindrance } = message;
    clearTimeout(unanswered);
    onMessage(message);
    if (stopping === "stop") store.update({ connection: "stopped" });
    if (hindrance) store.update({ hindrance });
    if (!update) return;
    wait = 0;
    clearTimeout(overdue);
    overdue = undefined;
    store.update({ ...applyUpdate(store.state, update), connection: "open", hindrance: undefined });
    if (update.drawn_by && update.drawn_by !== writer)
      store.update({ hasBoards: true, drawnElsewhere: store.state.drawnElsewhere + 1 });
    clearTimeout(expiry);
    if (update.presence.expires_in_ms) {
      expiry = setTimeout(() => store.update({ presence: { state: "waiting" } }), update.presence.expires_in_ms);
    }
  }

  function disconnected(): void {
    clearTimeout(unanswered);
    socket?.close();
    socket = undefined;
    if (store.state.connection === "open") store.update({ connection: "connecting" });
    overdue ??= setTimeout(
      () => store.state.connection === "connecting" && store.update({ connection: "lost" }),
      patience,
    );
    retryLater();
  }

  function retryLater(): void {
    clearTimeout(retry);
    retry = setTimeout(reconnect, wait);
    wait = Math.min(wait * 2 + 100, longestWait);
  }

  /** Asks by HTTP first: browsers slow down sockets that keep failing, and hide why one failed. */
  async function reconnect(): Promise<void> {
    try {
      await api.get("link");
      if (!socket) connect();
    } catch (error) {
      if (error instanceof Refusal && error.code === "UNAUTHORIZED" && store.state.connection !== "refused") {
        // On a phone, the sheet would cover the banner.
        store.update({ connection: "refused", panelOpen: store.state.panelOpen && !narrowScreen.matches });
      }
      retryLater();
    }
  }

  function reportVisibility(): void {
    const { hidden } = document;
    if (!socket && !hidden) void reconnect();
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify({ hidden } satisfies TabMessage));
    clearTimeout(unanswered);
    if (saidHidden && !hidden) unanswered = setTimeout(disconnected, wakePatience);
    saidHidden = hidden;
  }

  document.addEventListener("visibilitychange", reportVisibility);
  addEventListener("online", reportVisibility);
  // Saying goodbye is how the server tells a closed tab from a sleeping one.
  addEventListener("pagehide", () => socket?.close(1000));
  connect();
}
