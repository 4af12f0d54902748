import type { Boot } from "../../sdk/src/protocol/index.ts";
import type { Api } from "./services/api.ts";
import type { Artifact } from "./services/artifact.ts";
import type { Navigation } from "./services/navigation.ts";
import type { Writing } from "./services/writing.ts";
import type { AppStore } from "./store/state.ts";

/** What a component may use: the store to draw from, and the services to act through. */
export interface App {
  boot: Boot;
  store: AppStore;
  api: Api;
  artifact: Artifact;
  navigation: Navigation;
  writing: Writing;
}
