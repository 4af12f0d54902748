/** Keeps the page on screen as it is, while the person does something in it that a change would cut short. */
export class Hold {
  #isOn = false;
  readonly #waiting: (() => void)[] = [];

  set(isOn: boolean): void {
    this.#isOn = isOn;
    if (!isOn) for (const change of this.#waiting.splice(0)) change();
  }

  /** Makes a change at once, or else as soon as the hold is lifted. */
  after(change: () => void): void {
    if (this.#isOn) this.#waiting.push(change);
    else change();
  }
}
