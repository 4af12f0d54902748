// The page that lists every review.
import { Api } from "../api/api.ts";
import { actOnce } from "../ui/presses.ts";
import { Inbox } from "./inbox.ts";
import { keepInboxLink } from "./link.ts";
import { Search } from "./search.ts";
import { drawInbox } from "./views/page.ts";

const api = new Api("inbox");
const inbox = new Inbox(api);
const search = new Search(api);
actOnce();
keepInboxLink();
drawInbox(inbox, search);
inbox.reviews.subscribe(() => void search.refresh());
inbox.start();
