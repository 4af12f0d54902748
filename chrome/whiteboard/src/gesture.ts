/** One gesture often leads to the next, as an arrow does to its label, and a click to a double click. */
const pause = 700;

/** Knows whether the person is in the middle of a label or a stroke. */
export class Gesture {
  readonly #tell: (isUnderWay: boolean) => void;
  #underWay: { ended: Promise<void>; end(): void } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(tell: (isUnderWay: boolean) => void) {
    this.#tell = tell;
  }

  /** Takes each state of the editor. */
  follow(isActive: boolean): void {
    if (isActive) this.#begin();
    else if (this.#underWay) this.#timer ??= setTimeout(() => this.end(), pause);
  }

  end(): void {
    this.#stopTimer();
    if (!this.#underWay) return;
    this.#underWay.end();
    this.#underWay = undefined;
    this.#tell(false);
  }

  async ended(): Promise<void> {
    await this.#underWay?.ended;
  }

  #begin(): void {
    this.#stopTimer();
    if (this.#underWay) return;
    let end = () => {};
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.#underWay = { ended, end };
    this.#tell(true);
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
