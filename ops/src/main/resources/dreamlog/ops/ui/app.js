// Shows the view that the address names, and keeps it in step with the log.
//
// A view is { tab, follows, open }. `open(arguments, options)` gives { draw(pulse), onKey? }, which holds the view's state.
// It is drawn again when a part of the pulse that it `follows` changes. After an erasure it is thrown away, state and all.

import { get } from './api.js';
import { closeQuotingDialog } from './dialog.js';
import { fill, h, keepingFocus } from './dom.js';
import { counted } from './format.js';
import { releasePlaces } from './held.js';
import { button, empty, setHomeOption, waiting } from './parts.js';
import { address, returnToPlace } from './place.js';
import { compare } from './views/compare.js';
import { fact } from './views/fact.js';
import { facts, forgetSearch } from './views/facts.js';
import { label } from './views/label.js';
import { memory } from './views/memory.js';
import { night } from './views/night.js';
import { nights } from './views/nights.js';
import { questions } from './views/questions.js';
import { reader } from './views/reader.js';
import { forgetMessage, told } from './views/told.js';

const PULSE_MS = 1000;
const main = document.querySelector('main');
const tabs = [...document.querySelectorAll('nav a')];
let pulse = null;
let shown = null;
let beats = 0;
let newestBeat = 0;
let countsOwed = 0;

function open() {
  const { name, rest, options } = address();
  const view = { nights: rest[0] ? night : nights, facts: rest[0] ? fact : facts, compare, questions, reader, label, told }[name] ?? memory;
  for (const tab of tabs) {
    tab.ariaCurrent = tab.hash === `#/${view.tab}` ? 'page' : null;
  }
  releasePlaces();
  shown = { view, rest, options, instance: null, drawing: false, stale: false };
  fill(main, waiting('Reading the log…'));
  returnToPlace();
  if (pulse) {
    draw(shown);
  }
}

/** One drawing at a time: changes that arrive meanwhile are caught by one more. */
async function draw(target) {
  target.stale = true;
  if (target.drawing) {
    return;
  }
  target.drawing = true;
  while (target.stale && target === shown) {
    target.stale = false;
    const content = await contentOf(target);
    if (target === shown && content !== main.firstChild) {
      keepingFocus(main, () => fill(main, content));
    }
  }
  target.drawing = false;
}

async function contentOf(target) {
  if (pulse.trouble) {
    return empty(pulse.stopped ? 'The page has lost Dreamlog' : 'Nothing to show yet', pulse.trouble);
  }
  try {
    target.instance ??= target.view.open(target.rest.map(decodeURIComponent), target.options);
    return await target.instance.draw(pulse);
  } catch (error) {
    return h('div', empty('This cannot be shown', error.message), h('.actions.centred', button('Try again', open)));
  }
}

async function beat() {
  const own = ++beats;
  // Without the server the page would not hear of a forget, so it shows nothing.
  const next = await get('pulse').catch((error) => ({ trouble: error.message, stopped: true }));
  if (own < newestBeat) {
    return;
  }
  newestBeat = own;
  const before = pulse;
  pulse = next;
  if (!pulse.stopped) {
    setHomeOption(pulse.home_option);
  }
  showPulse();
  if (['epoch', 'revision', 'questions', 'trouble'].some((part) => before?.[part] !== pulse[part])) {
    countQuestions();
  }
  if (!before || before.epoch !== pulse.epoch || before.trouble !== pulse.trouble) {
    closeQuotingDialog();
    forgetSearch();
    forgetMessage();
    open();
  } else if (shown.view.follows.some((part) => before[part] !== pulse[part])) {
    draw(shown);
  }
}

/** Apart from the pulse, which must stay quick: this weighs every fact. One count at a time, and the last is the newest. */
async function countQuestions() {
  if (countsOwed++ > 0) {
    return;
  }
  while (countsOwed > 0) {
    const owed = countsOwed;
    const { waiting: count } = pulse.trouble ? {} : await get('waiting').catch(() => ({}));
    fill(document.getElementById('waiting'), count).hidden = !count;
    countsOwed -= owed;
  }
}

function showPulse() {
  const light = document.getElementById('pulse');
  fill(light, pulse.stopped ? 'Stopped' : pulse.trouble ? 'Waiting' : `Live · ${counted(pulse.records, 'record')}`);
  light.classList.toggle('off', Boolean(pulse.trouble));
}

document.addEventListener('keydown', (event) => {
  // A key that is held down would press whichever button takes the place of the last.
  if (event.repeat && event.key === 'Enter') {
    event.preventDefault();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]') || event.target.matches('input, select, textarea')) {
    return;
  }
  const tab = tabs.find((one) => one.ariaKeyShortcuts === event.key);
  if (tab) {
    tab.click();
  } else if (shown.instance?.onKey?.(event)) {
    event.preventDefault();
  }
});

window.addEventListener('hashchange', () => {
  closeQuotingDialog();
  open();
  main.focus({ preventScroll: true });
});
window.addEventListener('acted', beat);
document.addEventListener('visibilitychange', beat);

open();
(function keepBeating() {
  beat().finally(() => setTimeout(keepBeating, PULSE_MS));
})();
