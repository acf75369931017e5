// The chat as a page of its own.

import { drawChat } from "./chat.js";
import { openPage } from "./page.js";

openPage("chat", drawChat);
