// Where in the panel each note and message stands.
import type { Group, Reply } from "../protocol.ts";
import type { ShownNote } from "./note.ts";
import { isMessage } from "./search.ts";
import { groupOf, type Thread } from "./threads.ts";

/** The server's groups, with the agent's unread messages above them and the earlier ones below. */
export type SectionName = "new" | Group | "messages";

export const sectionTitles: Record<SectionName, string> = {
  new: "From the agent",
  needs_you: "Needs you",
  queued: "Queued",
  agent: "With the agent",
  others: "Waiting for others",
  resolved: "Resolved",
  messages: "Messages",
};

export const sectionNames = Object.keys(sectionTitles) as SectionName[];

export type Item = {
  /** The prompt id of a thread's first note, or `keyOfReply`. */
  key: string;
  order: number;
  /** The section that counts it. */
  home: SectionName;
  /** The section that shows it, which differs while it is held in place. */
  section: SectionName;
} & ({ thread: Thread; reply?: undefined } | { reply: Reply; thread?: undefined });

/** Any more unread messages than this are under Messages. */
export const maxNewMessages = 5;

export function keyOfReply({ order }: Reply): string {
  return `reply ${order}`;
}

/** A thread that folded because it was read stays where it was read, for as long as it is held. */
export function threadItem(thread: Thread, isHeld: boolean): Item {
  const { root, last } = thread;
  const group = groupOf(thread);
  const home = group === "resolved" && isMessage(root) ? "messages" : group;
  const stays = isHeld && last.group === "resolved" && last.closed_by && !last.resolved_at && !last.followed_by;
  return { key: root.prompt_id, order: root.order, home, section: stays ? "needs_you" : home, thread };
}

export function messageItem(reply: Reply, isNew: boolean, isHeld: boolean): Item {
  const home = isNew ? "new" : "messages";
  return { key: keyOfReply(reply), order: reply.order, home, section: isHeld ? "new" : home, reply };
}

/** The agent asks the owner, so for a guest an open question waits for someone else. */
export function askItem(reply: Reply, isGuest: boolean, isHeld: boolean): Item {
  const waiting = isGuest ? "others" : "needs_you";
  const home = reply.is_open ? waiting : "messages";
  return { key: keyOfReply(reply), order: reply.order, home, section: isHeld ? waiting : home, reply };
}

export interface Counts {
  /** The rows that belong to the section. Those that are only held in place there do not. */
  total: number;
  undelivered: number;
  /** Whether no question or answer waits for the person, even among those that a search hides. */
  isAllChecked: boolean;
}

/** What stands after a section's title. */
export function countWords(name: SectionName, { total, undelivered, isAllChecked }: Counts): string {
  if (total === 0) return name === "needs_you" && isAllChecked ? "all checked" : "";
  return name === "agent" && undelivered > 0 ? `${total} · ${undelivered} not delivered` : String(total);
}

export interface Position {
  page: string;
  element: number;
  offset: number;
}

/** Page by page and from the top. What has no place on a page comes last, and keeps its order. */
export function inPageOrder<Each>(all: Each[], positionOf: (each: Each) => Position | undefined): Each[] {
  const placed = all.map((each) => ({ each, at: positionOf(each) }));
  placed.sort(({ at: a }, { at: b }) => {
    if (!a || !b) return Number(!a) - Number(!b);
    if (a.page !== b.page) return a.page < b.page ? -1 : 1;
    return a.element - b.element || a.offset - b.offset;
  });
  return placed.map(({ each }) => each);
}

export function saidIn({ thread, reply }: Item): (ShownNote | Reply)[] {
  return thread ? [...thread.items, ...thread.drafts] : [reply];
}
