import type { Note, Task, TaskState } from "../../../sdk/src/protocol/index.ts";
import type { State } from "./state.ts";

const words: Record<TaskState, string> = {
  pending: "Agent is queued",
  running: "Agent is running",
  awaiting_user: "Agent waits for your answer",
  completed: "Agent finished",
  failed: "Agent failed",
  timeout: "Agent timed out",
  cancelled: "Agent was cancelled",
  abandoned: "Agent was abandoned",
};

export function taskWords({ state }: Task): string {
  return words[state];
}

export function isActive(task: Task | undefined): boolean {
  return task?.state === "pending" || task?.state === "running" || task?.state === "awaiting_user";
}

/** The sent notes that have no answer. */
export function unansweredOf({ notes }: State): Note[] {
  return [...notes.values()].filter((note) => note.state === "sent" && !note.done_at);
}

/** The newest task, for as long as it is the last thing that happened. */
export function currentTask(state: State): State["task"] {
  const { task } = state;
  if (!task || isActive(task)) return task;
  const isOpen = unansweredOf(state).some(
    ({ id = 0, seen_at }) => task.notes.includes(id) && (!seen_at || task.state === "completed"),
  );
  const isLast = ![...state.notes.values()].some(({ id = 0 }) => id > (task.notes.at(-1) ?? 0));
  const hasBeenTaken = [...state.notes.values()].some(
    ({ id = 0, seen_at = 0 }) => task.notes.includes(id) && seen_at > task.changed_at,
  );
  return isOpen || (isLast && task.state !== "cancelled" && (task.state === "completed" || !hasBeenTaken))
    ? task
    : undefined;
}

/** That task, if it went wrong by itself. */
export function troubleOf(state: State): Task | undefined {
  const task = currentTask(state);
  return task && ["failed", "timeout", "abandoned"].includes(task.state) ? task : undefined;
}
