// The page that lists every review.
import { Api } from "../api/api.ts";
import { Inbox } from "./inbox.ts";
import { drawInbox } from "./views/page.ts";

const inbox = new Inbox(new Api("inbox"));
drawInbox(inbox);
inbox.start();
