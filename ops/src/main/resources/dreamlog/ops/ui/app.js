// Shows the view that the address names, and keeps it in step with the log.
//
// A view is { tab, follows, open }. `open(arguments)` gives { draw(pulse), onKey? }, which holds the view's state.
// It is drawn again when the pulse's `follows` changes. After an erasure it is thrown away, state and all.

import { closeQuotingDialog } from './actions.js';
import { get } from './api.js';
import { fill, h, keepingFocus } from './dom.js';
import { counted } from './format.js';
import { button, empty, waiting } from './parts.js';
import { compare } from './views/compare.js';
import { fact } from './views/fact.js';
import { facts, forgetSearch } from './views/facts.js';
import { label } from './views/label.js';
import { night } from './views/night.js';
import { nights } from './views/nights.js';
import { questions } from './views/questions.js';

const PULSE_MS = 1000;
const main = document.querySelector('main');
const tabs = [...document.querySelectorAll('nav a')];
let pulse = null;
let shown = null;
let beats = 0;
let newestBeat = 0;

function route() {
  const [name, ...rest] = location.hash.slice(2).split('/');
  const view = { facts: rest[0] ? fact : facts, compare, questions, label }[name] ?? (name === 'nights' && rest[0] ? night : nights);
  return { view, rest };
}

function open() {
  const { view, rest } = route();
  tabs.forEach((tab) => (tab.ariaCurrent = tab.hash === `#/${view.tab}` ? 'page' : null));
  shown = { view, rest, instance: null, drawing: false, stale: false };
  fill(main, waiting('Reading the log…'));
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
    target.instance ??= target.view.open(target.rest.map(decodeURIComponent));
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
  showPulse();
  if (!before || before.epoch !== pulse.epoch || before.trouble !== pulse.trouble) {
    closeQuotingDialog();
    forgetSearch();
    open();
  } else if (before[shown.view.follows] !== pulse[shown.view.follows]) {
    draw(shown);
  }
}

function showPulse() {
  const badge = document.getElementById('waiting');
  fill(badge, pulse.questions).hidden = !pulse.questions;
  const light = document.getElementById('pulse');
  fill(light, pulse.stopped ? 'Stopped' : pulse.trouble ? 'Waiting' : `Live · ${counted(pulse.records, 'record')}`);
  light.classList.toggle('off', Boolean(pulse.trouble));
}

document.addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]') || event.target.matches('input, select')) {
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
  window.scrollTo(0, 0);
});
window.addEventListener('acted', beat);
document.addEventListener('visibilitychange', beat);

open();
(function keepBeating() {
  beat().finally(() => setTimeout(keepBeating, PULSE_MS));
})();
