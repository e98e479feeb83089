// Saved games, in the site's IndexedDB. A key is a movie and a SharedObject's name, and a value is a .sol file in Base64.

const STORE = "saves";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  if (!database) {
    const request = indexedDB.open("acetate", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = outcome(request);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

/**
 * What a movie's saves are kept under. The query counts only where it may be what picks the movie, as in `get.php?id=3`.
 * @param {string | Blob} movie
 */
export function ownerOf(movie) {
  if (movie instanceof Blob) return `file:${movie instanceof File ? movie.name : ""}:${movie.size}`;
  const url = new URL(movie);
  url.hash = "";
  if (/\.(swf|gfx)$/i.test(url.pathname)) url.search = "";
  return url.href;
}

/**
 * @param {string} owner
 * @returns {Promise<Record<string, string>>}
 */
export async function readSaves(owner) {
  const store = await openStore("readonly");
  // An array sorts after every name.
  const range = IDBKeyRange.bound([owner], [owner, []]);
  const [keys, files] = await Promise.all([outcome(store.getAllKeys(range)), outcome(store.getAll(range))]);
  return Object.fromEntries(keys.map((key, index) => [/** @type {string[]} */ (key)[1], String(files[index])]));
}

/**
 * @param {string} owner
 * @param {string} name
 * @param {string | null} file Null removes it.
 * @returns {Promise<void>}
 */
export async function writeSave(owner, name, file) {
  const store = await openStore("readwrite");
  if (file === null) store.delete([owner, name]);
  else store.put(file, [owner, name]);
  const { transaction } = store;
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
