import type { Target } from "./wire.gen.ts";

export type Mode = "annotate" | "explore";

/** In CSS pixels of the frame's viewport. */
export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** Where something is: its whole box, and the parts of it that are not scrolled out of sight. */
export interface Outline {
  box: Rect;
  parts: Rect[];
}

/** A target to keep measuring, with its element and offset as they are in the revision shown. */
export interface Mark {
  id: string;
  target: Target;
}

export interface Scroll extends Point {
  /** Empty for the page itself. */
  selector: string;
}

/** What a reload would otherwise lose. */
export interface View {
  /** The query and fragment of the page's address. */
  suffix: string;
  scrolls: Scroll[];
}

/** Posted to the parent window, with the port that carries everything else. */
export interface Hello {
  lavishNonce: string;
}

/** What the review page can tell the SDK, by name and payload. */
export interface ToPage {
  mode: Mode;
  /** Whether the person is typing in the review page. */
  typing: boolean;
  marks: Mark[];
  reveal: string;
  pickSelection: null;
  restore: View;
  askSnapshot: null;
}

/** What the SDK can tell the review page. Page scripts can forge any of it. */
export interface FromPage {
  ready: { title: string; mode: Mode };
  restored: null;
  hover: { outline: Outline; name: string; spoken: string } | null;
  selection: Outline | null;
  pick: { target: Target; outline: Outline; at: Point };
  /** A click or Escape that picked nothing. */
  dismiss: null;
  outlines: { id: string; outline: Outline }[];
  view: View;
  toggleMode: null;
  snapshot: string;
}

export type Handlers<Messages> = { [Name in keyof Messages]: (payload: Messages[Name]) => void };

export type Sender<Messages> = <Name extends keyof Messages>(name: Name, payload: Messages[Name]) => void;

export function senderOn<Messages>(port: MessagePort): Sender<Messages> {
  return (name, payload) => port.postMessage([name, payload]);
}
