// What can be told of a task from the review's notes.
import type { Note, Task, TaskState } from "../protocol.ts";

export const taskWords: Record<TaskState, string> = {
  pending: "Agent is queued",
  running: "Agent is running",
  awaiting_user: "Agent waits for your answer",
  completed: "Agent finished",
  failed: "Agent failed",
  timeout: "Agent timed out",
  cancelled: "Agent was cancelled",
  abandoned: "Agent was abandoned",
};

export function isActive(task: Task | undefined): boolean {
  return task?.state === "pending" || task?.state === "running" || task?.state === "awaiting_user";
}

/** Whether a task ended badly by itself. */
export function hasGoneWrong({ state }: Task): boolean {
  return state === "failed" || state === "timeout" || state === "abandoned";
}

export function holds(task: Task, { id }: Note): boolean {
  return id !== undefined && task.notes.includes(id);
}

/** Whether a guest or the page wrote or sent a note. No agent starts on one of those unasked. */
export function isFromOthers({ author, from_page }: Note): boolean {
  return Boolean(author || from_page);
}

/** Whether a task is still the last thing that happened, and so is worth showing. */
export function isNews(task: Task, notes: Note[]): boolean {
  if (isActive(task)) return true;
  const own = notes.filter((note) => holds(task, note));
  const unanswered = own.filter((note) => !note.done_at);
  const isNewest = notes.every(({ id = 0 }) => id <= (task.notes.at(-1) ?? 0));
  if (task.state === "completed") return isNewest || unanswered.length > 0;
  // Any other end gives the notes back, and matters until another agent takes them.
  if (unanswered.some((note) => !note.seen_at)) return true;
  if (task.state === "cancelled") return false;
  return isNewest && own.every(({ seen_at = 0 }) => seen_at <= task.changed_at);
}
