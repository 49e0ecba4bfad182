// Starts Pyodide in a worker, from the archives that tools/site/archives.py writes.

const HOME = "/lib/python3.12/site-packages";
const plainFetch = fetch.bind(self);
// This is the marker of words.js, which a classic worker cannot import.
const _ = (message, values) => message.replace(/\{(\w+)\}/g, (field, name) => values[name]);
const nameOf = (url) => url.split("/").pop();
const refused = (url, status) => _("{file} could not be fetched: the server answered {status}", { file: nameOf(url), status });
const broken = (url) => _("{file} could not be fetched: there was no connection, or the file was damaged", { file: nameOf(url) });

// `files` is the site's list of addresses. `count` hears the size of each part that is downloaded.
// Gives Pyodide in the page's language with the archives `names`, and a function that adds more archives.
async function startPython(files, names, count) {
  // The files are compressed at build time, because many servers compress nothing.
  async function download(name) {
    // An address changes with its content, so a cached copy is never out of date.
    const url = files.archives[name], ask = (cache) => plainFetch(url, { cache }).catch(() => null);
    let response = await ask("force-cache");
    if (response && !response.ok) response = await ask("reload"); // the cache also keeps errors
    if (!response?.ok) throw new Error(response ? refused(url, response.status) : broken(url));
    const counted = new TransformStream({ transform: (part, next) => (count(part.length), next.enqueue(part)) });
    const content = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
    return new Response(content).arrayBuffer().catch(() => {
      plainFetch(url, { cache: "reload" }).then((again) => again.blob()).catch(() => {}); // replaces the cached copy
      throw new Error(broken(url));
    });
  }

  async function load() {
    const [script, wasm, stdlib] = await Promise.all(["script", "wasm", "stdlib"].map(download));
    const asFile = (content, type) => URL.createObjectURL(new Blob([content], { type }));
    importScripts("ipad.js", asFile(script, "text/javascript"));
    // Pyodide has no option for the address of its WebAssembly.
    self.fetch = async (url, options) =>
      `${url}`.endsWith("/pyodide.asm.wasm")
        ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
        : plainFetch(url, options);
    const lockFileURL = asFile(JSON.stringify(files.lock));
    return loadPyodide({ indexURL: files.pyodide, stdLibURL: asFile(stdlib), lockFileURL, env: { MPLBACKEND: "agg" } });
  }

  // An archive is a line of JSON with each file's path and size, followed by the files.
  const unpacked = new Set();
  function unpack(name, bytes) {
    let start = bytes.indexOf(10) + 1;
    for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
      python.FS.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
      python.FS.writeFile(`${HOME}/${path}`, bytes.subarray(start, (start += size)), { canOwn: true });
    }
    unpacked.add(name);
  }

  // An import cannot wait for a promise, so this request blocks the worker.
  function unpackNow(name) {
    if (unpacked.has(name)) return "";
    const url = files.archives[name] ?? files.wheels[name], request = new XMLHttpRequest();
    try {
      request.open("GET", url, false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) return refused(url, request.status);
      if (name in files.wheels) python.unpackArchive(request.response, "zip", { extractDir: HOME });
      else unpack(name, python.pyimport("gzip").decompress(python.toPy(request.response)).toJs());
      return "";
    } catch {
      return broken(url);
    }
  }

  async function add(more) {
    for (const name of more) if (!unpacked.has(name)) unpack(name, new Uint8Array(await download(name)));
  }

  const needed = [...names, ...files.language_archives];
  const [python, ...contents] = await Promise.all([load(), ...needed.map(download)]);
  needed.forEach((name, i) => unpack(name, new Uint8Array(contents[i])));
  python.runPython(`__import__("runpy").run_path("${HOME}/bayeslin/web/boot.py")["start"]`)(unpackNow);
  if (files.language !== "en") python.pyimport("bayeslin.locale").choose(files.language);
  return { python, add };
}
