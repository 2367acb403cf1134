// A line over the top of the messages, for what the page has to say and the bot does not.
const note = Object.assign(document.createElement("div"), { id: "demo-note", hidden: true });
note.setAttribute("role", "alert");
ui.workspace.append(note);

const NOTE_MS = 5000;
let noteTimer;

function showNote(text) {
  Object.assign(note, { textContent: text, hidden: false });
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => { note.hidden = true; }, NOTE_MS);
}
