import type { Boot, Failure } from "../../../sdk/src/protocol/index.ts";

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {
  readonly code: Failure["code"];
  readonly help: string[];

  constructor(failure: Failure) {
    super(failure.error);
    this.code = failure.code;
    this.help = failure.help ?? [];
  }
}

/** Calls the routes of this review with its link token. */
export class Api {
  readonly token = new URLSearchParams(location.search).get("t") ?? "";
  readonly #base: string;

  constructor(boot: Pick<Boot, "key">) {
    this.#base = `/api/${boot.key}/`;
  }

  get socketAddress(): string {
    return `${location.origin.replace(/^http/, "ws")}${this.#base}events`;
  }

  imageAddress(id: string): string {
    return `${this.#base}attachments/${id}?t=${this.token}`;
  }

  upload(route: string, body: Blob): Promise<unknown> {
    return this.#call(route, { method: "POST", body, signal: AbortSignal.timeout(15 * 60_000) });
  }

  get<Result>(route: string): Promise<Result> {
    return this.#call(route, { signal: AbortSignal.timeout(3000) });
  }

  download(route: string): Promise<Response> {
    return this.#send(route, { signal: AbortSignal.timeout(120_000) });
  }

  /** With `keepalive`, the request outlives the tab. */
  post<Result>(route: string, body: object, { keepalive = false, patience = 20_000 } = {}): Promise<Result> {
    return this.#call(route, {
      method: "POST",
      body: JSON.stringify(body),
      keepalive,
      signal: AbortSignal.timeout(patience),
    });
  }

  async #call<Result>(route: string, init: RequestInit): Promise<Result> {
    return (await this.#send(route, init)).json();
  }

  async #send(route: string, init: RequestInit): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" };
    const response = await fetch(this.#base + route, { ...init, headers });
    if (!response.ok) throw new Refusal(await response.json());
    return response;
  }
}

/** A fresh name. Not crypto.randomUUID, which pages on plain HTTP lack. */
export function newName(): string {
  const random = crypto.getRandomValues(new Uint32Array(3));
  return [Date.now(), ...random].map((part) => part.toString(36)).join("-");
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
