import type { Handlers, ToPage } from "../protocol/index.ts";

/**
 * A running feature, with its handlers for the named messages of the review page.
 *
 * Each feature is a folder whose index.ts has one start function. Until that is called, the feature
 * must not touch the page. It imports no other feature: it declares what it needs as a small
 * interface, which main.ts fills in from the features that are on.
 */
export interface Feature<Messages extends keyof ToPage> {
  handlers: Handlers<Pick<ToPage, Messages>>;
}
