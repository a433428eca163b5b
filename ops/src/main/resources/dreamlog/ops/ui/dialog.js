// The one dialog, the toast, and the way in which every action runs.

import { post, prepare } from './api.js';
import { fill, h } from './dom.js';
import { holdPlace } from './held.js';
import { agentCall, button, message, said, trouble } from './parts.js';

const TOAST_MS = 6000;
export const dialog = document.querySelector('dialog');
const toastBox = document.getElementById('toast');
let toastTimer;

toastBox.addEventListener('click', () => fill(toastBox));
dialog.addEventListener('close', () => dialog.open || fill(dialog));

/** Never with a person's text, since it outlasts a forget. */
export function toast(text, tone = '') {
  fill(toastBox, h(`p.${tone}`, message(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toastBox), tone ? 3 * TOAST_MS : TOAST_MS);
}

/** Closes a dialog that quotes anything, since that may just have been erased. */
export function closeQuotingDialog() {
  if (dialog.querySelector('.said')) {
    fill(dialog).close();
  }
}

export function show(title, ...content) {
  const body = h('div', h('h2', { id: 'dialog-title' }, title), content);
  fill(dialog, body);
  if (!dialog.open) {
    dialog.showModal();
    prepare();
  }
  dialog.querySelector('[autofocus]')?.focus({ preventScroll: true });
  dialog.scrollTop = 0;
  return body;
}

export const closer = (text, attributes = { autofocus: true }) => button(text, () => dialog.close(), '', attributes);

export const subject = (text) => h('p.subject', said(text));

export const changed = () => window.dispatchEvent(new Event('acted'));

/** Gives the door an order, and says what the door says came of it. No other place words an outcome. */
export async function order(name, request) {
  const settle = holdPlace();
  const result = await post(name, request).catch((error) => {
    settle();
    throw error;
  });
  settle(result);
  if (result.call) {
    show('The agent has to do this', h('p', message(result.outcome)), h('p.faint', 'Have it make this call:'), agentCall(result.call), h('.actions', closer('Done')));
  } else {
    dialog.close();
    toast(result.outcome, result.hindered ? 'bad' : '');
  }
}

function giveUp(error) {
  dialog.close();
  toast(error.message, 'bad');
}

/** Runs an action once, however often its button is pressed meanwhile. */
export async function perform(trigger, work, failed = giveUp) {
  if (trigger.ariaBusy === 'true') {
    return;
  }
  trigger.ariaBusy = 'true';
  try {
    await work();
  } catch (error) {
    failed(error);
  } finally {
    trigger.ariaBusy = 'false';
    changed();
  }
}

/** A form for one line of a person's words. If they are refused it says why, and keeps them. */
export function oneLine({ label, value = '', verb, required = true, ready = Promise.resolve() }, work) {
  // A browser's spelling check may send what is typed to its maker.
  const input = h('textarea', { rows: 2, autofocus: true, autocomplete: 'off', spellcheck: 'false', required }, value);
  const refusal = h('div');
  const submit = h('button.primary', { disabled: true }, verb);
  const form = h('form', h('label.field', label, input), refusal, h('.actions', closer('Cancel', {}), submit));
  ready.then(() => submit.removeAttribute('disabled'));
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && !event.isComposing) {
      event.preventDefault();
      submit.click();
    }
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    perform(submit, () => work(input.value), (error) => (form.isConnected ? fill(refusal, trouble(error.message)) : giveUp(error)));
  });
  return form;
}
