// The review page's only import from outside its own folder.
export * from "../../sdk/src/protocol/index.ts";
