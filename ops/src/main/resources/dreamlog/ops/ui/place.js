// Where a person is, kept in the browser's history so that Back and a reload return there. It holds ids, never text.

const SAVED_AFTER_MS = 150;
const FOCUSABLE = 'a[href], button, input, select, summary';
const main = document.querySelector('main');
const lastAddresses = new Map();
/** The place that is being returned to. Parts of a view arrive late, so it is sought until the person moves. */
let wanted = null;
let timer;

history.scrollRestoration = 'manual';

export function address() {
  const [path, query] = location.hash.slice(2).split('?');
  const [name, ...rest] = path.split('/');
  return { name, rest, options: Object.fromEntries(new URLSearchParams(query)) };
}

/** Records a view's choices without adding a step to the history. Options that are null or false are left out. */
export function setAddress(path, options = {}) {
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value !== null && value !== false)).toString();
  const hash = `#/${path}${query && '?'}${query}`;
  lastAddresses.set(path, hash);
  // A view may still be drawing when a link has already led elsewhere.
  const { name, rest } = address();
  const [view, ...parts] = path.split('/');
  if (hash !== location.hash && name === view && (parts.length > 0 || !rest[0])) {
    history.replaceState(history.state, '', hash);
  }
}

/** A list as the person left it. */
export const lastAddress = (path) => lastAddresses.get(path) ?? `#/${path}`;

const nameOf = (element) => element.id || element.getAttribute('href');

const namesakes = (name) => [...main.querySelectorAll(FOCUSABLE)].filter((element) => nameOf(element) === name);

function save() {
  clearTimeout(timer);
  if (!wanted) {
    const focused = main.contains(document.activeElement) && document.activeElement;
    const name = (focused && nameOf(focused)) || null;
    const open = [...main.querySelectorAll('details[id][open]')].map(({ id }) => id);
    history.replaceState({ top: window.scrollY, name, index: name && namesakes(name).indexOf(focused), open }, '');
  }
}

function seek() {
  if (wanted) {
    for (const details of main.querySelectorAll('details[id]')) {
      details.open ||= wanted.open.includes(details.id);
    }
    window.scrollTo(0, wanted.top);
    if (wanted.name && !document.querySelector('dialog[open]')) {
      namesakes(wanted.name)[wanted.index]?.focus({ preventScroll: true });
    }
  }
}

/** Call it when a view opens. A new step of the history starts at the top. */
export function returnToPlace() {
  clearTimeout(timer);
  wanted = history.state;
  window.scrollTo(0, 0);
}

new MutationObserver(seek).observe(main, { childList: true, subtree: true });
for (const type of ['wheel', 'touchstart', 'pointerdown', 'keydown']) {
  window.addEventListener(type, () => {
    wanted = null;
  }, { capture: true, passive: true });
}
for (const type of ['scroll', 'focusin', 'toggle']) {
  window.addEventListener(type, () => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVED_AFTER_MS);
  }, { capture: true, passive: true });
}
window.addEventListener('click', save, { capture: true });
window.addEventListener('beforeunload', save);
