// The inbox leaves its token in the browser, so that a review's menu can lead back to it. The server never gives it to
// a review's page. It is in localStorage, which belongs to one host and port: an app on another port could read a
// cookie, but not this, and a page under review has an opaque origin.
import { recall, remember } from "../core/remembered.ts";

const key = "inbox-token";

/** Keeps the token that this page was opened with. */
export function keepInboxLink(): void {
  remember("localStorage", key, ownToken());
}

/** Drops that token. A newer one that another tab has left stays. */
export function dropInboxLink(): void {
  if (recall("localStorage", key) === ownToken()) remember("localStorage", key, null);
}

/** The inbox's address, if this browser has been given it. */
export function inboxLink(): string | undefined {
  const token = recall("localStorage", key);
  return typeof token === "string" ? `/inbox?${new URLSearchParams({ t: token })}` : undefined;
}

function ownToken(): string | null {
  return new URLSearchParams(location.search).get("t");
}
