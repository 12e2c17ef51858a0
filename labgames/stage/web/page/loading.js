// Starts Python, with the libraries, labgames and the game, and moves the progress bar meanwhile.

// Every download passes through here. It also names the type of WebAssembly, which a host may not.
function countingFetch(plainFetch, onBytes) {
  return async (...request) => {
    const response = await plainFetch(...request);
    if (!response.ok) throw new Error(`${response.url} could not be loaded: ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        onBytes(chunk.byteLength);
        output.enqueue(chunk);
      },
    });
    const type = response.url.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
  };
}

async function startPython(site, bar) {
  const plainFetch = fetch;
  let failed;
  const failure = new Promise((_, reject) => (failed = reject)); // Pyodide would wait for ever
  const counted = countingFetch(plainFetch, (bytes) => (bar.value += (0.8 * bytes) / site.bytes));
  window.fetch = (...request) => counted(...request).catch(failed);
  const boot = async () => {
    const modules = site.modules.map((name) => import(new URL(name, location.href)));
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules);
    const indexURL = new URL(".", new URL(site.modules[0], location.href)).href;
    return loadPyodide({ indexURL, createPyodideModule });
  };
  const download = async (name) => new Uint8Array(await (await counted(name)).arrayBuffer());
  const loading = Promise.all([boot(), ...site.archives.map(download)]);
  const [python, ...archives] = await Promise.race([loading, failure]);
  window.fetch = plainFetch;
  bar.value = 0.9;
  await new Promise((resolve) => setTimeout(resolve)); // to show that
  const paths = archives.map((_, at) => `/archive${at}.zip`);
  paths.forEach((path, at) => python.FS.writeFile(path, archives[at], { canOwn: true }));
  python.runPython(site.start, { globals: python.toPy({ archives: paths }) });
  return python;
}
