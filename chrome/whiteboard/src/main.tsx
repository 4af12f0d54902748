import "./assets.ts";
import "@excalidraw/excalidraw/index.css";
import "./board.css";
import { createRoot } from "react-dom/client";
import type { BoardHello, FromBoard, Handlers, Sender, ToBoard } from "../../../sdk/src/protocol/index.ts";
import { Board } from "./board.tsx";
import { actOnce } from "./presses.ts";
import { Session } from "./session.ts";

const { port1: port, port2: theirs } = new MessageChannel();
const send: Sender<FromBoard> = (name, payload) => port.postMessage([name, payload]);
const settings = new URLSearchParams(location.hash.slice(1));
const theme = settings.has("dark") ? "dark" : "light";
const session = new Session(send);

const handlers: Handlers<ToBoard> = {
  show: (shown) => session.show(shown),
  standing: (standing) => session.update({ standing }),
  readOnly: (readOnly) => session.update({ readOnly }),
  mode: (mode) => session.update({ mode }),
  isBehind: (isBehind) => session.update({ isBehind }),
};
port.onmessage = <Name extends keyof ToBoard>({ data: [name, payload] }: MessageEvent<[Name, ToBoard[Name]]>) =>
  handlers[name](payload);

actOnce();
// A line can be left unfinished, and must not hold up the page once the person has turned to something else.
addEventListener("blur", () => session.gesture.end());
document.documentElement.style.colorScheme = theme;
createRoot(document.body.appendChild(document.createElement("main"))).render(
  <Board session={session} send={send} theme={theme} />,
);
const hello: BoardHello = { lavishBoard: document.body.dataset.nonce ?? "", slot: Number(settings.get("slot")) };
top?.postMessage(hello, new URL(location.href).origin, [theirs]);
