// Loads throng.wasm and runs it as `throng SCENE --set NAME=VALUE`, from ?scene=SCENE&set=NAME=VALUE&directory=URL,
// or as `throng join ADDRESS`, from ?join=ADDRESS&name=NAME&team=N&spectate.
"use strict";

const cover = document.getElementById("cover");
const statusLine = document.getElementById("status");

function commandLine() {
  const query = new URLSearchParams(location.search);
  if (query.has("join")) {
    // No password: an address ends up in histories and logs. The window asks for it.
    const flags = ["name", "team"].filter((flag) => query.has(flag)).map((flag) => `--${flag}=${query.get(flag)}`);
    if (query.has("spectate")) flags.push("--spectate");
    return ["throng", "join", ...flags, "--", query.get("join")];
  }
  const settings = query.getAll("set").map((pair) => `--set=${pair}`);
  if (query.has("directory")) settings.push(`--directory=${query.get("directory")}`);
  return ["throng", ...settings, "--", ...query.getAll("scene")];
}

// Go's stand-in for a file system answers "not implemented". "No such file" is what lets a name mean a built-in scene.
function showNoFiles() {
  fs.stat = (path, done) => done(Object.assign(new Error(`${path}: no such file`), { code: "ENOENT" }));
}

// Returns a function that gives the start of what the program has written to its standard error.
function keepErrors() {
  const standardError = 2, mostKept = 2000;
  const write = fs.writeSync, decoder = new TextDecoder();
  let text = "";
  fs.writeSync = (descriptor, bytes) => {
    if (descriptor === standardError && text.length < mostKept) text += decoder.decode(bytes);
    return write.call(fs, descriptor, bytes);
  };
  return () => text.trim();
}

// Not streamed, for that needs a media type which many plain file servers do not send.
async function download() {
  if (location.protocol === "file:") {
    throw new Error("A browser loads WebAssembly only from a server. In this folder, try: python3 -m http.server --bind 127.0.0.1");
  }
  const response = await fetch("throng.wasm");
  if (!response.ok) throw new Error(`throng.wasm could not be loaded: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("Throng needs WebGL 2, which this browser lacks or has turned off.");
  }
  const go = new Go();
  go.argv = commandLine();
  showNoFiles();
  const errors = keepErrors();
  const { instance } = await WebAssembly.instantiate(await download(), go.importObject);
  cover.hidden = true;
  await go.run(instance);
  throw new Error(errors() || "Throng has ended. Reload the page to start again.");
}

start().catch((error) => {
  statusLine.textContent = error.message;
  statusLine.className = "failed";
  cover.hidden = false;
});
