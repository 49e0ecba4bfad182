// A task's Check and Stop buttons, and what a check prints and replies.

import { _, sentences } from "../../view/words.js";
import { check as send } from "./checks.js";
import { button, element } from "./elements.js";

const STOPPED = _("The check was stopped, and your answer is kept.");
const LOOP = _("If it ran for a long time, look for a loop that never ends.");

// `request` gives what Python needs for a check. `onResult` hears the code, and whether it passed.
export function replyArea(request, onResult) {
  const printed = element("pre", { class: "task-printed", tabindex: "0", role: "group", "aria-label": _("What your code printed") });
  const progress = element("p", { class: "task-progress" }), reply = element("pre", { class: "task-reply", role: "status" });
  const notes = element("p", { class: "task-notes" });
  const outdated = element("p", { class: "task-notes", hidden: "" }, _("The code has changed since this check."));
  const area = element("div", { class: "task-outcome" }, progress, printed, reply, notes, outdated);
  const checkButton = button(_("Check"), check, { class: "task-check" }), stopButton = button(_("Stop"), stop, { hidden: "" });
  let cancel = null, checked = null, current = null, text = "", frame = 0, begun = false;

  function compareWith(code) {
    current = code;
    outdated.hidden = !reply.textContent || checked === current;
  }

  function show(state, words = "", more = []) {
    const busy = state === "checking";
    area.dataset.state = state;
    reply.textContent = words;
    notes.textContent = sentences(...more);
    printed.textContent = text;
    progress.textContent = "";
    if (!busy && document.activeElement === stopButton) checkButton.focus();
    stopButton.hidden = !busy;
    checkButton.setAttribute("aria-disabled", busy); // a disabled button would lose the focus
    compareWith(current);
  }

  function hear(message) {
    if (message.queued) progress.textContent = message.ready ? _("Waiting for another task's check to end.") : _("Starting Python.");
    if (message.megabytes) progress.textContent = _("Starting Python: {megabytes} MB fetched.", { megabytes: message.megabytes });
    begun ||= Boolean(message.running);
    if (message.running) progress.textContent = _("Checking your answer.");
    if (message.printed) {
      text += message.printed;
      frame ||= requestAnimationFrame(() => ((frame = 0), (printed.textContent = text)));
    }
    if ("failure" in message) {
      const cause = message.failure.replace(/\.$/, "");
      show("failed", message.started ? _("Python crashed: {cause}. Your answer is kept.", { cause }) : _("Python could not start: {cause}. Press Check to try again.", { cause }));
    }
    if (message.result) {
      show(message.result.passed ? "passed" : "wrong", message.result.reply, message.result.notes);
      onResult(checked, message.result.passed);
    }
  }

  function check() {
    if (area.dataset.state === "checking") return;
    const asked = request();
    checked = asked.code;
    text = "";
    begun = false;
    show("checking");
    cancel = send(asked, hear);
  }

  function stop() {
    cancel();
    show("stopped", begun ? sentences(STOPPED, LOOP) : STOPPED);
  }

  return { area, buttons: [checkButton, stopButton], check, compareWith };
}
