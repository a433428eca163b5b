// What a person can do to a fact or a question, with the dialogs that go with it.

import { post } from './api.js';
import { fill, h } from './dom.js';
import { number, sentence, words } from './format.js';
import { agentCall, button, figures, message, said, trouble, waiting } from './parts.js';

const TOAST_MS = 6000;
const dialog = document.querySelector('dialog');
const toastBox = document.getElementById('toast');
let toastTimer;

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

function show(title, ...content) {
  const body = h('div', h('h2', { id: 'dialog-title' }, title), content);
  fill(dialog, body);
  if (!dialog.open) {
    dialog.showModal();
  }
  dialog.querySelector('[autofocus]')?.focus({ preventScroll: true });
  dialog.scrollTop = 0;
  return body;
}

const closer = (text, attributes = { autofocus: true }) => button(text, () => dialog.close(), '', attributes);

const changed = () => window.dispatchEvent(new Event('acted'));

/** Runs an action once, however often its button is pressed meanwhile. */
async function perform(trigger, work) {
  if (trigger.ariaBusy === 'true') {
    return;
  }
  trigger.ariaBusy = 'true';
  try {
    await work();
  } catch (error) {
    dialog.close();
    toast(error.message, 'bad');
  } finally {
    trigger.ariaBusy = 'false';
    changed();
  }
}

const ANSWERED = {
  approved: 'is approved. The agent merges the two after the next night.',
  declined: 'is declined. The pair will not be asked about again.',
  open: 'is open again.',
  done: 'has been merged already.',
  changed_since: 'is overtaken: one of its facts has changed or gone, so do not merge.',
};

export const answerButton = (text, proposal, answer, kind) =>
  button(text, (event) => perform(event.currentTarget, async () => {
    const { status } = await post('answer', { proposal, answer });
    toast(`${proposal} ${ANSWERED[status] ?? `is ${status}.`}`);
  }), kind, { id: `${answer}-${proposal}` });

export const liftButton = (key) =>
  button('Undo', (event) => perform(event.currentTarget, async () => {
    await post('lift', { key });
    toast('The rejection is lifted.');
  }), '', { id: `lift-${key}` });

const named = (fact) => ({ fact: fact.fact_id, version: fact.version });

export const factButtons = (fact) => [
  fact.rejected ? null : button('Reject…', () => askToReject(fact), '', { id: `reject-${fact.fact_id}` }),
  button('Forget…', () => askToForget(fact), 'danger', { id: `forget-${fact.fact_id}` }),
];

function askToReject(fact) {
  // A browser's spelling check may send what is typed to its maker.
  const reason = h('input', { type: 'text', autofocus: true, autocomplete: 'off', spellcheck: 'false', maxlength: 500 });
  const submit = h('button.primary', 'Reject');
  const onsubmit = (event) => {
    event.preventDefault();
    perform(submit, async () => {
      await post('reject', { ...named(fact), reason: reason.value });
      dialog.close();
      toast(`Fact #${fact.fact_id} is rejected. You can undo that under Questions.`);
    });
  };
  show('Reject this fact?',
    h('p.subject', said(fact.content)),
    h('p.faint', 'It stays in the store, but no report offers it again. You can undo this.'),
    h('form', { onsubmit }, h('label.field', 'Reason, if you like', reason), h('.actions', closer('Cancel', {}), submit)));
}

async function askToForget(fact, duplicates = []) {
  const request = { ...named(fact), duplicates: duplicates.map((one) => `${one.fact_id} ${one.version} `).join('') };
  const subject = () => h('p.subject', said(fact.content));
  const pending = show('Forget this fact?', subject(), waiting('Working out what would go…'), h('.actions', closer('Cancel')));
  const outcome = await post('forget-preview', request).then((preview) => ({ preview }), (error) => ({ error }));
  if (!pending.isConnected || !dialog.open) {
    return;
  }
  const erase = (event) => perform(event.currentTarget, async () => {
    // Quoting nothing, this outlives the erasure that it waits for.
    show('Forgetting…', waiting('Destroying the keys and cleaning the files…'));
    const report = await post('forget', request);
    show(report.errors.length ? 'Not all is erased yet' : 'Forgotten', report.errors.map(trouble), erasure(report, 'Erased', true), h('.actions', closer('Done')));
  });
  const others = outcome.preview?.duplicates ?? [];
  show('Forget this fact?', subject(),
    outcome.error ? trouble(outcome.error.message) : erasure(outcome.preview, 'This erases', false),
    h('.actions', closer('Cancel'),
      others.length > 0 && button('Include the duplicates', () => askToForget(fact, [...duplicates, ...others]), '', { id: 'with-duplicates' }),
      outcome.preview && button('Erase for good', erase, 'destroy', { id: 'erase' })));
}

const erasure = (report, title, withCalls) => [
  h('h3', title),
  figures(Object.entries(report.erased).filter(([, count]) => count > 0).map(([kind, count]) => [words(kind), number(count)])),
  report.going && h('ul.remains.going', report.going.map((one) => h('li', sentence(one.kind), ': ', said(one.text))),
    report.going_unlisted > 0 && h('li', `and ${number(report.going_unlisted)} more`)),
  h('h3', 'Beyond Dreamlog’s reach'),
  h('ul.remains', report.remains.map((remnant) =>
    h('li', h('strong', remnant.where.includes('/') ? remnant.where : sentence(remnant.where)), ' ', message(remnant.advice),
      remnant.text && h('p.subject', said(remnant.text)), withCalls && remnant.call && agentCall(remnant.call)))),
];
