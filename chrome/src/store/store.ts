/** Holds one immutable value and tells its watchers, once a task, when it has changed. */
export class Store<State extends object> {
  #state: State;
  #scheduled = false;
  readonly #watchers = new Set<() => void>();

  constructor(initial: State) {
    this.#state = initial;
  }

  get state(): State {
    return this.#state;
  }

  update(patch: Partial<State>): void {
    this.#state = { ...this.#state, ...patch };
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      for (const watcher of this.#watchers) watcher();
    });
  }

  /** Runs now, and again whenever one of the values that `inputs` picks is another one. Returns how to stop. */
  watch(inputs: (state: State) => unknown[], run: (state: State) => void): () => void {
    let last: unknown[] | undefined;
    const watcher = () => {
      const next = inputs(this.#state);
      if (last?.every((value, i) => Object.is(value, next[i]))) return;
      last = next;
      run(this.#state);
    };
    this.#watchers.add(watcher);
    watcher();
    return () => void this.#watchers.delete(watcher);
  }
}
