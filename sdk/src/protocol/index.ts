// All that the review page and the SDK share.
export * from "./keys.ts";
export * from "./messages.ts";
export * from "./wire.gen.ts";
