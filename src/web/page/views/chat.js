// The chat between the two players of a game.

import { seatName, t } from "../text/text.js";
import { html, input, onPress, part, refill, write } from "./dom.js";
import { toast } from "./notices.js";
/** @import { Session } from "../core/session.js" */

/** @param {Session} session */
export function connectChat(session) {
  const box = input("chat-text");
  part("chat-form").onsubmit = async (event) => {
    event.preventDefault();
    const text = box.value.trim();
    box.value = "";
    const isRefused = text && !(await session.send({ kind: "table", command: { kind: "chat", text } }));
    if (isRefused) box.value ||= text;
  };
  onPress("chat-mute", () =>
    session.send({ kind: "table", command: { kind: "mute", on: !session.seating?.muted } }),
  );
}

/** @param {Session} session */
export function drawChat({ snapshot, seating }) {
  part("chat").hidden = !seating?.seat;
  if (!seating?.seat) return;
  const list = part("chat-lines");
  const lines = seating.chat.map(({ seat, text }) =>
    html(
      "li",
      { class: seat === seating.seat && "own" },
      html("strong", {}, seatName(snapshot, seat)),
      " ",
      html("bdi", {}, text),
    ),
  );
  const added = lines.length - list.children.length;
  refill(list, lines);
  if (added > 0) list.scrollTop = list.scrollHeight;
  // On a phone the chat lies below the fold.
  const latest = added === 1 ? seating.chat.at(-1) : undefined;
  if (latest && latest.seat !== seating.seat && list.getBoundingClientRect().bottom > innerHeight)
    toast(`${seatName(snapshot, latest.seat)}: ${latest.text}`);
  write("chat-mute", t(seating.muted ? "unmute" : "mute"));
}
