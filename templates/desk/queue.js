// The queue. The next answer shows only once this one's mark is on disk, and keys do nothing meanwhile.

import { $, $$ } from "./desk.js";
import { showFault } from "./faults.js";
import { look, post } from "./server.js";

const { address, answers: listed } = $("#queue").dataset;
const answers = JSON.parse(listed).map(([student, column]) => ({ student, column }));
const done = [], skipped = new Set();
let at = 0, busy = false;

const shown = () => $(".marking")?.dataset;

async function open(index) {
  const answer = index < answers.length ? await look(address, answers[index]) : { html: "" };
  at = index;
  $("#answer").innerHTML = answer.html ?? "";
  if (answer.error) showFault($("#answer"), answer);
  $("#end").hidden = at < answers.length;
  $("#left").textContent = skipped.size ? `You skipped ${skipped.size}, which still need${skipped.size > 1 ? "" : "s"} a mark.` : "";
  $("#place").textContent = `${Math.min(at + 1, answers.length)} of ${answers.length}`;
  $(".bar progress").value = at;
  $("#back").disabled = at === 0;
  $("#skip").disabled = at === answers.length;
  $("#undo").disabled = !done.length;
  ($("[data-first]") ?? $(".marking > section") ?? $("#end a")).focus({ preventScroll: true });
  scrollTo(0, 0);
}

// Saves the override as it stands with these changes, and says whether that worked.
async function save(changes) {
  const { version, points, answer: reading } = shown(), comment = $("#comment").value;
  const answer = await post(address, { ...answers[at], version, points, answer: reading, comment, ...changes });
  $("#saved").textContent = answer.said ?? "";
  if (answer.error) {
    showFault($(".marking > section"), answer);
    return false;
  }
  done.push({ at, undo: answer.undo });
  if (comment && !$$("#comments option").some((one) => one.value === comment)) $("#comments").append(new Option(comment));
  return true;
}

async function give(changes) {
  if (!(await save(changes))) return;
  skipped.delete(at);
  await open(at + 1);
}

// A comment is kept even if the answer gets no mark yet.
async function move(by) {
  const comment = $("#comment");
  if (comment && comment.value !== comment.defaultValue && !(await save({}))) return;
  if (shown()?.pending) skipped.add(at);
  await open(at + by);
}

async function undo() {
  const last = done.at(-1), answer = await post(address, { ...answers[last.at], ...last.undo });
  if (answer.error) return showFault($("#queue"), answer);
  done.pop();
  await open(last.at);
  $("#saved").textContent = answer.said.replace("Saved", "Undone");
}

async function inTurn(work) {
  if (busy) return;
  $("#queue").ariaBusy = busy = true;
  await work();
  $("#queue").ariaBusy = busy = false;
}

async function takeBack() {
  if (await save({ points: "", answer: "", comment: "" })) await open(at);
}

$("#queue").addEventListener("click", ({ target }) => {
  const button = target.closest("button"), points = button?.dataset.give;
  const named = { back: () => move(-1), skip: () => move(1), undo, same: () => move(1), nothing: takeBack };
  if (button?.id || points) inTurn(named[button.id || points] ?? (() => give({ points, stands: button.dataset.stands ?? "" })));
});

$("#answer").addEventListener("keydown", (event) => {
  const field = event.target;
  // Where 10 is a possible mark, one key would give 1 to this student and 0 to the next.
  if (/^[1-9]$/.test(event.key) && !field.matches("input")) $("[data-takes-digits]")?.focus();
  if (!field.matches("input") || event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  const typed = event.key === "Enter" && field.value.trim();
  if (typed && field.name === "answer") inTurn(() => give({ answer: typed, points: "", retyped: "yes" }));
  else if (typed && field.name === "points") inTurn(() => give({ points: typed }));
  else $(".marking > section").focus();
});

inTurn(() => open(0));
