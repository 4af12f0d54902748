import { type Attachment, type Failure, SocketProtocol, SocketTokenPrefix, TicketHeader } from "../protocol.ts";
import type { GetRoutes, PostRoutes } from "./routes.ts";

export const downloadTimeout = 2 * 60_000;
const uploadTimeout = 15 * 60_000;

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {
  readonly code: Failure["code"];
  readonly help: string[];
  readonly mayHaveHappened: boolean;

  constructor(failure: Failure) {
    super(failure.error);
    this.code = failure.code;
    this.help = failure.help ?? [];
    this.mayHaveHappened = failure.may_have_happened ?? false;
  }
}

export function isDeadLink(error: unknown): boolean {
  return error instanceof Refusal && error.code === "UNAUTHORIZED";
}

/** What asking for an address came to. A proxy's error, or a plea to slow down, says nothing of the file. */
export type Availability = "served" | "refused" | "unreachable";
export type ProbeMethod = "HEAD" | "GET";

/** Calls the routes of one review, or of the inbox, with the link's token. */
export class Api {
  readonly #token = new URLSearchParams(location.search).get("t") ?? "";
  readonly #base: string;

  constructor(key: string) {
    this.#base = `/api/${key}/`;
  }

  get<Route extends keyof GetRoutes>(route: Route, { timeout = 3000 } = {}): Promise<GetRoutes[Route]> {
    return this.#call(route, timeout);
  }

  /** With `keepalive`, the request outlives the tab. tickets.ts says what a `ticket` is for. */
  post<Route extends keyof PostRoutes>(
    route: Route,
    request: PostRoutes[Route]["request"],
    { keepalive = false, timeout = 20_000, ticket = "" } = {},
  ): Promise<PostRoutes[Route]["result"]> {
    const headers = ticket ? { [TicketHeader]: ticket } : undefined;
    return this.#call(route, timeout, { method: "POST", body: JSON.stringify(request), keepalive, headers });
  }

  /** Posts something that can be lost without harm, and does not wait for the answer. */
  tell<Route extends keyof PostRoutes>(
    route: Route,
    request: PostRoutes[Route]["request"],
    { keepalive = false } = {},
  ): void {
    this.post(route, request, { keepalive }).catch(() => {});
  }

  upload({ upload, field, type }: Attachment, body: Blob): Promise<unknown> {
    const form = field ? `&form=${encodeURIComponent(type)}` : "";
    return this.#call(`attachments?upload=${upload}${form}`, uploadTimeout, { method: "POST", body });
  }

  export(page: string, withNotes: boolean): Promise<Response> {
    const query = new URLSearchParams({ page });
    if (withNotes) query.set("notes", "1");
    return this.#send(`export?${query}`, downloadTimeout);
  }

  /** Asks whether a file of the page can be had, which a frame's failure does not say. GET waits for all of it. */
  async probe(address: string, method: ProbeMethod): Promise<Availability> {
    try {
      const signal = AbortSignal.timeout(method === "GET" ? downloadTimeout : 5000);
      const response = await fetch(address, { method, signal });
      if (response.status >= 500 || [408, 429].includes(response.status)) return "unreachable";
      await response.blob();
      return response.ok ? "served" : "refused";
    } catch {
      return "unreachable";
    }
  }

  imageAddress(id: string): string {
    return `${this.#base}attachments/${id}?t=${this.#token}`;
  }

  openSocket(): WebSocket {
    const address = `${location.origin.replace(/^http/, "ws")}${this.#base}events`;
    return new WebSocket(address, [SocketProtocol, SocketTokenPrefix + this.#token]);
  }

  async #call<Result>(route: string, timeout: number, init?: RequestInit): Promise<Result> {
    const response = await this.#send(route, timeout, init);
    return response.json();
  }

  async #send(route: string, timeout: number, init?: RequestInit): Promise<Response> {
    const headers = { ...init?.headers, Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" };
    const response = await fetch(this.#base + route, { ...init, headers, signal: AbortSignal.timeout(timeout) });
    if (!response.ok) throw new Refusal(await response.json());
    return response;
  }
}
