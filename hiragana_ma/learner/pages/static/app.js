// The server makes all the markup that holds a user's text, and escapes it there.

const root = document.documentElement;
const messages = JSON.parse(root.dataset.messages);
const $ = (id) => document.getElementById(id);
const say = (key) => messages[root.lang][key];

const files = new Map(); // the texts of opened files, by name
let shown = null; // the request that the report on the page came from
let latest = 0;

async function post(path, body) {
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Error(say("unreachable"));
  });
  if (!response.ok) throw new Error(response.status === 413 ? say("too_large") : (await response.json()).detail);
  return response;
}

/** An event handler that shows its work, and any error, in the status line. */
const reporting = (work) => async (event) => {
  event.preventDefault();
  Object.assign($("status"), { textContent: say("working"), className: "" });
  try {
    await work(event);
    $("status").textContent = "";
  } catch (error) {
    Object.assign($("status"), { textContent: error.message, className: "error" });
  }
};

function allTexts() {
  const pasted = $("text").value.trim() ? [[say("text"), $("text").value]] : [];
  if (!pasted.length && !files.size) throw new Error(say("empty"));
  return Object.fromEntries([...pasted, ...files]);
}

async function read() {
  const request = { texts: allTexts(), known: $("known").value.split("\n"), language: root.lang };
  const turn = ++latest;
  const markup = await (await post("parts/report", request)).text();
  if (turn !== latest) return;
  shown = request;
  $("result").innerHTML = markup;
  $("details").hidden = true;
}

async function textOf(file) {
  const response = await post(`parts/file?name=${encodeURIComponent(file.name)}`, file);
  return (await response.json()).text;
}

async function open(chosen) {
  for (const file of chosen) {
    const text = await textOf(file);
    let name = file.name;
    for (let copy = 2; files.has(name) && files.get(name) !== text; copy++) name = `${file.name} (${copy})`;
    files.set(name, text);
    listFiles();
  }
  await read();
}

function listFiles() {
  const items = [...files.keys()].map((name) => {
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", textContent: `${name} ×`, title: say("remove") });
    button.onclick = () => files.delete(name) && listFiles();
    return item;
  });
  $("files").replaceChildren(...items);
}

async function download({ format, file }) {
  const address = URL.createObjectURL(await (await post("api/read", { ...shown, format })).blob());
  Object.assign(document.createElement("a"), { href: address, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

async function rewrite(path, options) {
  const text = Object.values(allTexts()).join("\n\n");
  const answer = await (await post(path, { text, ...options })).json();
  $("rewritten")[options.ruby ? "innerHTML" : "textContent"] = answer.text;
}

function showWord(word) {
  const details = word.closest("section").querySelectorAll("template")[word.dataset.word];
  document.querySelector(".chosen")?.classList.remove("chosen");
  word.classList.add("chosen");
  $("word").replaceChildren(details.content.cloneNode(true));
  $("details").hidden = false;
}

function showLanguage() {
  for (const it of document.querySelectorAll("[data-say]")) it.textContent = say(it.dataset.say);
  for (const it of document.querySelectorAll("[data-language]")) it.ariaPressed = it.dataset.language === root.lang;
}

$("form").onsubmit = reporting(read);
$("choose").onclick = () => $("chosen").click();
$("chosen").onchange = reporting(async ({ target }) => {
  const chosen = [...target.files];
  target.value = "";
  await open(chosen);
});
$("space").onclick = reporting(() => rewrite("api/space", {}));
$("kanji").onclick = reporting(() =>
  rewrite("api/kanji", { grade: Number($("grade").value) || null, ruby: $("ruby").checked }),
);
$("close").onclick = () => ($("details").hidden = true);

const dropFiles = reporting(async ({ target, dataTransfer }) => {
  const dropped = [...dataTransfer.files];
  if (target !== $("known")) return open(dropped);
  for (const file of dropped) target.value = `${target.value}\n${await textOf(file)}`.trim();
});
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.ondragover = (event) => void (hasFiles(event) && event.preventDefault());
document.ondrop = (event) => void (hasFiles(event) && dropFiles(event));

document.onclick = (event) => {
  const { dataset } = event.target;
  if (dataset.word) showWord(event.target);
  if (dataset.format) reporting(() => download(dataset))(event);
  if (dataset.language) {
    root.lang = dataset.language;
    showLanguage();
    if (shown) reporting(read)(event);
  }
};
document.onkeydown = (event) => {
  if (event.key === "Escape") $("details").hidden = true;
  if (event.target.dataset.word && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    showWord(event.target);
  }
};

showLanguage();
