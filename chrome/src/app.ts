import type { Boot } from "../../sdk/src/protocol/index.ts";
import type { Api } from "./services/api.ts";
import type { Artifact } from "./services/artifact.ts";
import type { Boards } from "./services/boards.ts";
import type { Navigation } from "./services/navigation.ts";
import type { PageAnswers } from "./services/page-answers.ts";
import type { Sending } from "./services/sending.ts";
import type { Uploads } from "./services/uploads.ts";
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
  sending: Sending;
  uploads: Uploads;
  boards: Boards;
  pageAnswers: PageAnswers;
}
