// Values that know who reads them, with the API of @preact/signals.
//
// A write only marks the effects that may be out of date. Each of them then compares what it read last time with what
// is there now, which brings computed values up to date on demand. So nothing ever sees a mix of old and new values.
//
// Two things differ from Preact. An effect that is made inside another ends when that one runs again or ends. And an
// effect's error is reported rather than thrown at the writer, which may be halfway through saving someone's words.

export interface ReadonlySignal<Value> {
  /** Reading this inside an effect or a computed value makes that depend on it. */
  readonly value: Value;
  /** Reads the value without depending on it. */
  peek(): Value;
  /** Calls `run` now and after each change. What `run` reads is not tracked. Returns a function that stops it. */
  subscribe(run: (value: Value) => void): () => void;
}

export interface Signal<Value> extends ReadonlySignal<Value> {
  value: Value;
}

type Cleanup = () => void;

/** An effect or a computed value. */
interface Reader {
  /** What it read in its last run, and what each source held then. */
  sources: Map<Source<unknown>, unknown>;
  /** Whether writes have to reach it. A computed value that nobody watches stays unlinked, so it can be collected. */
  readonly isLive: boolean;
  invalidate(): void;
}

/** Effects that still trigger each other after this many rounds are in a loop. */
const maxRounds = 100;

let reader: Reader | undefined;
/** The cleanups of the effect or scope that is running. */
let owner: Cleanup[] | undefined;
let batchDepth = 0;
let writeCount = 0;
let effectCount = 0;
const invalidated = new Set<Effect>();

abstract class Source<Value> {
  protected readonly readers = new Set<Reader>();

  abstract get value(): Value;

  /** The up-to-date value, or for a computed value that threw, its Failure. */
  abstract current(): unknown;

  peek(): Value {
    return untracked(() => this.value);
  }

  subscribe(run: (value: Value) => void): () => void {
    return effect(() => {
      const { value } = this;
      untracked(() => run(value));
    });
  }

  link(added: Reader): void {
    this.readers.add(added);
  }

  unlink(removed: Reader): void {
    this.readers.delete(removed);
  }

  protected track(seen: unknown): void {
    if (!reader || reader.sources.has(this)) return;
    reader.sources.set(this, seen);
    if (reader.isLive) this.link(reader);
  }

  protected invalidateReaders(): void {
    for (const each of this.readers) each.invalidate();
  }
}

class Writable<Value> extends Source<Value> {
  #value: Value;

  constructor(initial: Value) {
    super();
    this.#value = initial;
  }

  get value(): Value {
    this.track(this.#value);
    return this.#value;
  }

  set value(next: Value) {
    if (Object.is(next, this.#value)) return;
    this.#value = next;
    writeCount++;
    batch(() => this.invalidateReaders());
  }

  current(): Value {
    return this.#value;
  }
}

/** What a computed value holds in place of a result when its function threw. */
class Failure {
  readonly error: unknown;

  constructor(error: unknown) {
    this.error = error;
  }
}

class Computed<Value> extends Source<Value> implements Reader {
  sources = new Map<Source<unknown>, unknown>();
  readonly #compute: () => Value;
  #result: Value | Failure = new Failure(undefined);
  #isComputing = false;
  /** The write counts at which it was last brought up to date, and last told of a write. */
  #checkedAt: number | undefined;
  #invalidatedAt: number | undefined;

  constructor(compute: () => Value) {
    super();
    this.#compute = compute;
  }

  get isLive(): boolean {
    return this.readers.size > 0;
  }

  get value(): Value {
    const result = this.current();
    this.track(result);
    if (result instanceof Failure) throw result.error;
    return result;
  }

  current(): Value | Failure {
    if (this.#isComputing) throw new Error("a computed value depends on itself");
    if (this.#checkedAt === writeCount) return this.#result;
    const isFirstRead = this.#checkedAt === undefined;
    this.#checkedAt = writeCount;
    if (isFirstRead || hasChangedSource(this)) this.#recompute();
    return this.#result;
  }

  invalidate(): void {
    if (this.#invalidatedAt === writeCount) return;
    this.#invalidatedAt = writeCount;
    this.invalidateReaders();
  }

  override link(added: Reader): void {
    const wasLive = this.isLive;
    super.link(added);
    if (wasLive) return;
    for (const source of this.sources.keys()) source.link(this);
  }

  override unlink(removed: Reader): void {
    super.unlink(removed);
    if (this.isLive) return;
    for (const source of this.sources.keys()) source.unlink(this);
  }

  #recompute(): void {
    this.#isComputing = true;
    try {
      this.#result = readAs(this, undefined, this.#compute);
    } catch (error) {
      this.#result = new Failure(error);
    }
    this.#isComputing = false;
  }
}

class Effect implements Reader {
  readonly order = effectCount++;
  sources = new Map<Source<unknown>, unknown>();
  isLive = true;
  readonly #body: () => unknown;
  readonly #cleanups: Cleanup[] = [];

  constructor(body: () => unknown) {
    this.#body = body;
  }

  invalidate(): void {
    invalidated.add(this);
  }

  run(): void {
    runCleanups(this.#cleanups);
    try {
      const cleanup = readAs(this, this.#cleanups, this.#body);
      if (typeof cleanup === "function") this.#cleanups.push(() => cleanup());
    } catch (error) {
      reportError(error);
    }
    // It may have disposed of itself while it ran.
    if (!this.isLive) runCleanups(this.#cleanups);
  }

  dispose(): void {
    this.isLive = false;
    for (const source of this.sources.keys()) source.unlink(this);
    runCleanups(this.#cleanups);
  }
}

export function signal<Value>(initial: Value): Signal<Value>;
export function signal<Value>(): Signal<Value | undefined>;
export function signal(initial?: unknown): Signal<unknown> {
  return new Writable(initial);
}

/** A value that follows from others. It is worked out when it is read, and only if one of those has changed. */
export function computed<Value>(compute: () => Value): ReadonlySignal<Value> {
  return new Computed(compute);
}

/**
 * Runs `body` now, and again whenever something that it read has changed. If it returns a function, that is called
 * before the next run and at the end. Returns a function that ends the effect.
 */
export function effect(body: () => unknown): () => void {
  const made = new Effect(body);
  const dispose = () => made.dispose();
  onCleanup(dispose);
  batch(() => made.run());
  return dispose;
}

/** Holds effects back until `body` has returned. Reads inside it already see its writes. */
export function batch<Result>(body: () => Result): Result {
  batchDepth++;
  try {
    return body();
  } finally {
    if (batchDepth === 1) runInvalidated();
    batchDepth--;
  }
}

export function untracked<Result>(body: () => Result): Result {
  return within(undefined, owner, body);
}

/** Wraps an event's handler, so that its writes are one batch and it is no part of an effect that caused the event. */
export function action<Args extends unknown[], Result>(handle: (...args: Args) => Result): (...args: Args) => Result {
  return (...args) => batch(() => within(undefined, undefined, () => handle(...args)));
}

/** Runs `body` apart from the effect that is running, and returns a function that ends every effect made in it. */
export function scope(body: () => void): () => void {
  const cleanups: Cleanup[] = [];
  within(undefined, cleanups, body);
  return () => runCleanups(cleanups);
}

/** Has `cleanup` called when the running effect runs again or ends, or when the running scope ends. */
export function onCleanup(cleanup: Cleanup): void {
  owner?.push(cleanup);
}

function within<Result>(newReader: Reader | undefined, newOwner: Cleanup[] | undefined, body: () => Result): Result {
  const outerReader = reader;
  const outerOwner = owner;
  reader = newReader;
  owner = newOwner;
  try {
    return body();
  } finally {
    reader = outerReader;
    owner = outerOwner;
  }
}

/** Runs `body`, and makes what it reads the reader's only sources. */
function readAs<Result>(runner: Reader, cleanups: Cleanup[] | undefined, body: () => Result): Result {
  const before = runner.sources;
  runner.sources = new Map();
  try {
    return within(runner, cleanups, body);
  } finally {
    for (const source of before.keys()) {
      if (!runner.isLive || !runner.sources.has(source)) source.unlink(runner);
    }
  }
}

/** Checks in the order of reading, since an earlier source may guard a later one that would now throw. */
function hasChangedSource({ sources }: Reader): boolean {
  for (const [source, seen] of sources) {
    if (!Object.is(source.current(), seen)) return true;
  }
  return false;
}

/** Older effects go first, so that an effect can end those that it made before they run on data that has gone. */
function runInvalidated(): void {
  for (let round = 0; invalidated.size > 0; round++) {
    if (round === maxRounds) {
      invalidated.clear();
      reportError(new Error("effects keep triggering each other"));
      return;
    }
    for (const each of [...invalidated].sort((a, b) => a.order - b.order)) {
      invalidated.delete(each);
      if (each.isLive && hasChangedSource(each)) each.run();
    }
  }
}

function runCleanups(cleanups: Cleanup[]): void {
  for (const cleanup of cleanups.splice(0)) {
    try {
      within(undefined, undefined, cleanup);
    } catch (error) {
      reportError(error);
    }
  }
}
