// A client of POST /v1/read and /v1/view like any other. Document text enters the page only as text nodes.

const $ = (id) => document.getElementById(id);

const FORMATS = { markdown: "md", json: "json", csv: "csv" };
const PRINTABLE = ["doc", "docx", "odt", "rtf"]; // These have pages and boxes only once they are printed.
const SPAN_TAGS = { bold: "b", italic: "i", struck: "s", code: "code", math: "code", superscript: "sup", subscript: "sub" };
const UNTAGGED = ["paragraph", "heading", "list_item", "table", "code", "caption"];
// More than this would freeze the tab. Copy and Download always give everything.
const MOST_ROWS = 1000;
const MOST_CHARACTERS = 500_000;
const MOST_MATCHES = 5000;

let key = "";
let job = null; // The open file: { file, kept, password, abort, texts, nodes, boxes, blocks }.
let lit = [];
let search = { matches: [], at: 0 };

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showError(error) {
  if (error.name === "AbortError") return;
  $("error").textContent = error.message;
  $("error").hidden = false;
}

// The server

const failure = ({ code, message }) => Object.assign(new Error(message), { code });

function ask(question) {
  $("question").textContent = question;
  $("answer").value = $("secret").returnValue = "";
  $("secret").showModal();
  return new Promise((resolve) => {
    $("secret").onclose = () => resolve($("secret").returnValue ? $("answer").value : "");
  });
}

// The file is sent once. After that it is named, for as long as the server keeps it.
async function post(from, route, fields, accept = "*/*") {
  const { kept } = from;
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, password: from.password })) body.append(name, value);
  body.append("source", kept ?? from.file);
  const headers = { Accept: accept, "Bifolio-Keep": "true", ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(route, { method: "POST", body, headers, signal: from.abort.signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The file could not be sent. Is the server still running?");
  });
  from.kept = response.headers.get("Bifolio-Kept") ?? from.kept;
  if (response.ok) return response;
  if (kept && response.status === 404) {
    from.kept = null;
    return post(from, route, fields, accept);
  }
  throw failure(await response.json().catch(() => ({ message: `The server answered ${response.status}.` })));
}

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let name = "";
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) {
      if (line.startsWith("event: ")) name = line.slice("event: ".length);
      if (line.startsWith("data: ")) yield [name, JSON.parse(line.slice("data: ".length))];
    }
  }
}

async function read(from, fields) {
  for await (const [name, data] of eventsOf(await post(from, "v1/read", fields, "text/event-stream"))) {
    if (name === "result") return data.text;
    if (name === "error") throw failure(data);
    if (data.total > 0) Object.assign($("progress"), { max: data.total, value: data.done });
    $("status").textContent = `Reading: ${data.message}, ${Math.round(data.done)} of ${Math.round(data.total)}`;
  }
  throw new Error("The connection was lost before the document was read.");
}

// Asks for a key or a password for as long as the server wants one and the user gives one.
async function readUnlocked(from, fields) {
  for (;;) {
    try {
      return await read(from, fields);
    } catch (error) {
      if (error.code === "unauthorized") {
        key = (await ask(key ? "That key was refused. Try another." : "This server needs an API key.")).trim();
        if (!key) throw error;
      } else if (error.code === "password") {
        from.password = await ask(from.password ? "That password is wrong. Try another." : "This file needs a password.");
        if (!from.password) throw error;
      } else {
        throw error;
      }
    }
  }
}

function textOf(from, format) {
  from.texts[format] ??= readUnlocked(from, { format }).catch((error) => {
    delete from.texts[format];
    throw error;
  });
  return from.texts[format];
}

// The result

function styled({ text = "", spans = [] }) {
  const characters = Array.from(text); // Spans count code points.
  const parts = document.createDocumentFragment();
  let end = 0;
  for (const span of spans) {
    let part = characters.slice(span.begin, span.end).join("");
    for (const [style, tag] of Object.entries(SPAN_TAGS)) if (span[style]) part = element(tag, {}, part);
    if (/^https?:\/\//i.test(span.link ?? "")) {
      part = element("a", { href: span.link, target: "_blank", rel: "noreferrer" }, part);
    }
    parts.append(characters.slice(end, span.begin).join(""), part);
    end = span.end;
  }
  parts.append(characters.slice(end).join(""));
  return parts;
}

function tableOf(node) {
  const table = element("table");
  const starts = new Map(node.cells.filter((cell) => cell.row < MOST_ROWS).map((cell) => [`${cell.row} ${cell.column}`, cell]));
  const freeFrom = new Array(node.columns).fill(0);
  for (let row = 0; row < Math.min(node.rows, MOST_ROWS); row++) {
    const line = table.insertRow();
    for (let column = 0; column < node.columns; column++) {
      if (freeFrom[column] > row) continue;
      const cell = starts.get(`${row} ${column}`) ?? {};
      const spans = { rowSpan: cell.row_span ?? 1, colSpan: cell.column_span ?? 1 };
      freeFrom.fill(row + spans.rowSpan, column, column + spans.colSpan);
      line.append(element(row < node.header_rows ? "th" : "td", { ...spans, dir: "auto" }, styled(cell)));
    }
  }
  if (node.rows > MOST_ROWS) table.createCaption().append(`The first ${MOST_ROWS} of ${node.rows} rows. The CSV has them all.`);
  return element("div", { className: "grid" }, table);
}

function blockOf(node) {
  const block = element("div", { className: `block ${node.type}`, tabIndex: -1 });
  block.dataset.id = node.id;
  block.style.setProperty("--level", node.level ?? 1);
  if (node.type !== "table") {
    const tag = node.type === "heading" ? `h${Math.min((node.level ?? 1) + 1, 6)}` : node.type === "code" ? "pre" : "p";
    const marker = node.marker ?? (node.type === "list_item" ? "•" : "");
    const text = element(tag, { dir: "auto" }, marker && `${marker} `, node.text ? styled(node) : (node.description ?? ""));
    if (!UNTAGGED.includes(node.type)) text.dataset.tag = node.type.replace("_", " ");
    block.append(text);
  }
  if (node.cells) block.append(tableOf(node));
  return block;
}

function* blocksIn(nodes) {
  for (const node of nodes) {
    if (node.type !== "section") yield node;
    yield* blocksIn(node.children ?? []);
  }
}

const noticeOf = ({ message }) => element("p", { className: "notice" }, message);

function showBlocks(tree) {
  const unit = { pages: "Page", slides: "Slide", sheets: "Sheet" }[tree.paging];
  $("blocks").replaceChildren(...tree.notices.map(noticeOf));
  for (const page of tree.pages) {
    const label = page.label && page.label !== String(page.number) ? ` (${page.label})` : "";
    const leaf = element("div", { className: "leaf" }, element("p", { className: "folio" }, `${unit} ${page.number}${label}`));
    leaf.append(...page.notices.map(noticeOf));
    for (const node of job.nodes.get(page.number) ?? []) job.blocks.set(node.id, leaf.appendChild(blockOf(node)));
    $("blocks").append(leaf);
  }
  $("blocks").querySelector(".block")?.setAttribute("tabindex", 0);
  $("blocks").scrollTop = 0;
}

// The pages

function boxOf(node, page) {
  const [left, top, right, bottom] = node.box;
  const box = element("div", { className: "box", title: node.type.replace("_", " ") });
  box.dataset.id = node.id;
  Object.assign(box.style, {
    left: `${(100 * left) / page.width}%`,
    top: `${(100 * top) / page.height}%`,
    width: `${(100 * (right - left)) / page.width}%`,
    height: `${(100 * (bottom - top)) / page.height}%`,
  });
  return box;
}

async function drawPage(from, sheet) {
  try {
    const response = await post(from, "v1/view", { at: `p${sheet.dataset.number}` });
    const src = URL.createObjectURL(await response.blob());
    sheet.prepend(element("img", { src, alt: `Page ${sheet.dataset.number}`, onload: () => URL.revokeObjectURL(src) }));
  } catch (error) {
    sheet.prepend(element("p", {}, `This page could not be drawn: ${error.message}`));
  }
}

// Draws the pages near the view, one at a time, skipping those that were scrolled past meanwhile.
function pageDrawer(from) {
  const wanted = new Set();
  let drawing = false;
  const observer = new IntersectionObserver(
    async (entries) => {
      for (const { target, isIntersecting } of entries) isIntersecting ? wanted.add(target) : wanted.delete(target);
      if (drawing) return;
      drawing = true;
      for (const sheet of wanted) {
        wanted.delete(sheet);
        observer.unobserve(sheet);
        await drawPage(from, sheet);
      }
      drawing = false;
    },
    { root: $("pages"), rootMargin: "100% 0px" },
  );
  from.abort.signal.addEventListener("abort", () => observer.disconnect());
  return observer;
}

function showPages(tree) {
  const drawer = pageDrawer(job);
  $("pages").replaceChildren();
  for (const page of tree.pages.filter(({ width, height }) => width > 0 && height > 0)) {
    const sheet = element("div", { className: "page" });
    sheet.dataset.number = page.number;
    sheet.style.aspectRatio = `${page.width} / ${page.height}`;
    for (const node of job.nodes.get(page.number) ?? []) {
      if (node.box) job.boxes.set(node.id, sheet.appendChild(boxOf(node, page)));
    }
    drawer.observe($("pages").appendChild(sheet));
  }
  $("pages").scrollTop = 0;
}

// Lights a block and its box, and brings into view the one that the user is not pointing at.
function light(id, from) {
  for (const old of lit) old.classList.remove("lit");
  lit = [job.blocks.get(id), job.boxes.get(id)].filter(Boolean);
  for (const each of lit) {
    each.classList.add("lit");
    if (each !== from) each.scrollIntoView({ block: "nearest" });
  }
}

// Opening a file

async function treeOf(from) {
  const tree = JSON.parse(await textOf(from, "json"));
  if (tree.unit !== "none" || !PRINTABLE.includes(tree.format)) return tree;
  try {
    const printed = JSON.parse(await read(from, { format: "json", printed: true }));
    printed.notices.push({ message: "These are the printed pages. Markdown, JSON and CSV come from the file itself, with their own anchors." });
    return printed;
  } catch (error) {
    if (error.name === "AbortError") throw error;
    tree.notices.push({ message: `The pages cannot be shown: ${error.message}` });
    return tree;
  }
}

function setBusy(busy) {
  $("progress").removeAttribute("value");
  $("progress").hidden = $("cancel").hidden = !busy;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${count === 1 ? noun.slice(0, -1) : noun}`;

async function open(file) {
  job?.abort.abort();
  const mine = { file, password: "", abort: new AbortController(), texts: {}, blocks: new Map(), boxes: new Map() };
  job = mine;
  $("error").hidden = $("reader").hidden = true;
  $("welcome").hidden = false;
  $("name").textContent = file.name;
  $("status").textContent = "Reading";
  setBusy(true);
  try {
    const tree = await treeOf(mine);
    job.nodes = Map.groupBy(blocksIn(tree.children), (node) => node.page);
    $("welcome").hidden = true;
    $("reader").hidden = false;
    await showView("blocks");
    showBlocks(tree);
    showPages(tree);
    find();
    $("status").textContent = `${counted(tree.page_count, tree.paging)}, ${counted(job.blocks.size, "blocks")}`;
  } catch (error) {
    if (job !== mine) return;
    $("status").textContent = error.name === "AbortError" ? "Cancelled" : "Not read";
    showError(error);
  }
  setBusy(false);
}

// Search

function rangesIn(block, pattern) {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const pieces = [];
  let text = "";
  while (walker.nextNode()) {
    pieces.push({ node: walker.currentNode, start: text.length });
    text += walker.currentNode.data;
  }
  const place = (offset) => {
    const { node, start } = pieces.findLast((piece) => piece.start <= offset);
    return [node, offset - start];
  };
  return Array.from(text.matchAll(pattern), (match) => {
    const range = new Range();
    range.setStart(...place(match.index));
    range.setEnd(...place(match.index + match[0].length));
    return { id: block.dataset.id, range };
  });
}

function find() {
  const words = $("search").value.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s*");
  const pattern = new RegExp(words, "giu");
  search = { matches: [], at: 0 };
  for (const [id, block] of job.blocks) {
    const found = words && search.matches.length < MOST_MATCHES ? rangesIn(block, pattern) : [];
    job.boxes.get(id)?.classList.toggle("found", found.length > 0);
    search.matches.push(...found);
  }
  CSS.highlights.set("matches", new Highlight(...search.matches.map(({ range }) => range)));
  goToMatch(0);
}

function goToMatch(step) {
  const { length } = search.matches;
  CSS.highlights.delete("current");
  $("matches").value = $("search").value.trim() && "No matches";
  if (length === 0) return;
  search.at = (search.at + step + length) % length;
  const { id, range } = search.matches[search.at];
  $("matches").value = `${search.at + 1} of ${length}${length >= MOST_MATCHES ? "+" : ""}`;
  CSS.highlights.set("current", new Highlight(range));
  showView("blocks");
  light(id);
  range.startContainer.parentElement.scrollIntoView({ block: "nearest" });
}

// Views, copying and downloading

const chosenView = () => $("views").querySelector(":checked").value;
const chosenFormat = () => (chosenView() === "blocks" ? "markdown" : chosenView());

async function showView(view) {
  $("views").querySelector(`[value=${view}]`).checked = true;
  $("blocks").hidden = view !== "blocks";
  $("source").hidden = view === "blocks";
  if (view === "blocks") return;
  $("source").textContent = "";
  const from = job;
  const text = await textOf(from, view);
  if (from !== job || view !== chosenView()) return;
  const rest = text.length > MOST_CHARACTERS ? "\n\n[The download has the rest.]" : "";
  $("source").textContent = text.slice(0, MOST_CHARACTERS) + rest || `This document has no ${view === "csv" ? "tables" : "text"}.`;
}

async function copy() {
  const format = chosenFormat();
  if (!navigator.clipboard) throw new Error("Browsers allow copying only over HTTPS or on localhost. Use Download.");
  await navigator.clipboard.writeText(await textOf(job, format));
  $("status").textContent = `Copied as ${$("views").querySelector(`[value=${format}]`).parentElement.textContent}`;
}

async function download() {
  const format = chosenFormat();
  const name = `${job.file.name}.${FORMATS[format]}`;
  const href = URL.createObjectURL(new Blob([await textOf(job, format)]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Events

$("open").onclick = $("drop").onclick = () => $("file").click();
$("file").onchange = () => {
  if ($("file").files.length > 0) open($("file").files[0]);
  $("file").value = "";
};
$("cancel").onclick = () => job.abort.abort();
$("copy").onclick = () => copy().catch(showError);
$("download").onclick = () => download().catch(showError);
$("views").onchange = () => showView(chosenView()).catch(showError);
$("search").oninput = find;
$("search").onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) goToMatch(event.shiftKey ? -1 : 1);
};

$("reader").onpointermove = $("reader").onpointerdown = ({ target }) => {
  const pointed = target.closest("[data-id]");
  if (pointed && !lit.includes(pointed)) light(pointed.dataset.id, pointed);
};
$("blocks").addEventListener("focusin", ({ target }) => {
  const block = target.closest(".block");
  if (!block) return;
  $("blocks").querySelector(".block[tabindex='0']").tabIndex = -1;
  block.tabIndex = 0;
  light(block.dataset.id, block);
});
$("blocks").onkeydown = (event) => {
  const blocks = [...job.blocks.values()];
  const at = blocks.indexOf(event.target);
  const next = blocks[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: blocks.length - 1 }[event.key]];
  if (at < 0 || !next) return;
  event.preventDefault();
  next.focus();
};

document.onkeydown = (event) => {
  if (event.key !== "/" || event.target.matches("#search, #answer") || $("reader").hidden) return;
  event.preventDefault();
  $("search").select();
  $("search").focus();
};
document.ondragover = (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
};
document.ondragleave = () => document.body.classList.remove("dragging");
document.ondrop = (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  const { files } = event.dataTransfer;
  if (files.length === 1) open(files[0]);
  if (files.length > 1) showError(new Error("Drop one file at a time."));
};
