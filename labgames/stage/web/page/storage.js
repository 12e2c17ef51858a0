// Python keeps scores, saves and plays in files, as it does in the lab. This keeps those files in
// the browser, and in step with any other tab that has the same page open.

const HOME = "/player";

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// `onLoss` is called if the browser refuses to keep anything. The game then goes on in memory.
async function openStorage(onLoss) {
  const name = `labgames ${new URL(".", location.href).pathname}`;
  let database,
    stored = [];
  try {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    database = await finished(opening);
    stored = await finished(database.transaction("files").objectStore("files").getAll());
  } catch {
    onLoss();
  }
  const keep = (changes) => {
    try {
      const writing = database.transaction("files", "readwrite");
      const files = writing.objectStore("files");
      for (const file of changes) file.bytes ? files.put(file) : files.delete(file.path);
      writing.onabort = onLoss;
      writing.commit(); // now, since the page may be closing
    } catch {
      onLoss();
    }
  };
  return (FS) => mirror(FS, stored, keep, new BroadcastChannel(name));
}

// Returns a function that keeps whatever has changed, and tells whether anything had.
function mirror(FS, stored, keep, tabs) {
  const list = (folder) =>
    FS.readdir(folder)
      .filter((name) => name[0] !== ".")
      .flatMap((name) => {
        const path = `${folder}/${name}`,
          { mode, mtime, size } = FS.stat(path);
        return FS.isDir(mode) ? list(path) : [[path, `${+mtime} ${size}`]];
      });
  let known;
  const take = (files) => {
    for (const { path, bytes } of files) {
      FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      if (bytes) FS.writeFile(path, bytes);
      else if (known.has(path)) FS.unlink(path);
    }
    known = new Map(list(HOME));
  };
  const flush = () => {
    const now = new Map(list(HOME));
    const changes = [...new Set([...known.keys(), ...now.keys()])]
      .filter((path) => known.get(path) !== now.get(path))
      .map((path) => ({ path, bytes: now.has(path) ? FS.readFile(path) : null }));
    known = now;
    if (changes.length) {
      keep(changes);
      tabs.postMessage(changes);
    }
    return changes.length > 0;
  };
  FS.mkdirTree(HOME);
  take(stored);
  tabs.onmessage = ({ data }) => {
    flush();
    take(data);
  };
  return flush;
}
