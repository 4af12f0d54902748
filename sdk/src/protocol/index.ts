// All that the review page and the SDK share.
export * from "./answers.ts";
export * from "./board.ts";
export * from "./changes.ts";
export * from "./clipboard.ts";
export * from "./keys.ts";
export * from "./messages.ts";
export * from "./pins.ts";
export * from "./presses.ts";
export * from "./wire.gen.ts";
export * from "./words.ts";
