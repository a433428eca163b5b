// What a person can do to a proposal or a fact.

import { get, post } from './api.js';
import { closer, dialog, oneLine, perform, show, subject, toast } from './dialog.js';
import { fill, h } from './dom.js';
import { forgetButton } from './forget.js';
import { counted, fileName } from './format.js';
import { agentCall, button, decision, ref, said, trouble, waiting } from './parts.js';

const MERGE_OUTCOMES = {
  approved: 'is approved. The agent merges the two after the next night.',
  declined: 'is declined. The pair will not be asked about again.',
  open: 'is open again.',
  done: 'has been merged already.',
  stale: 'is overtaken: one of its facts has changed or gone.',
  changed_since: 'is overtaken: one of its facts has changed or gone, so do not merge.',
};

function outcomeOf({ kind, status, target, waits_for: waitsFor }) {
  if (!target) {
    return MERGE_OUTCOMES[status];
  }
  const file = fileName(target);
  if (waitsFor) {
    return `is recorded, and waits ${waitsFor === 'bridge' ? 'for the bridge to Hermes. Run `dreamlog doctor`.' : `until ${file} is switched on in Hermes’s config.`}`;
  }
  return {
    applied: ['add', 'replace', 'remove'].includes(kind) ? `is applied to ${file}.` : 'is carried out.',
    staged: 'waits in Hermes’s queue. Approve it with `/memory pending` in a chat.',
    undone: 'is undone.',
    declined: 'is declined.',
    open: 'is open again.',
    stale: 'is overtaken, so nothing was written.',
    changed_since: 'is overtaken: the entry or the fact has changed since, so nothing was written.',
    no_room: `waits until ${file} has room.`,
    refused: `was refused by Hermes. Reword it, or check ${file} for stray edits.`,
  }[status];
}

async function answer(request) {
  const result = await post('answer', request);
  if (result.target && result.call) {
    show(`${result.proposal} is approved`, subject(result.content),
      h('p.faint', 'In this home the agent writes memory, and Dreamlog does not. Have it make this call in a chat.'),
      agentCall(result.call), h('.actions', closer('Done')));
    return;
  }
  dialog.close();
  toast(`${result.proposal} ${outcomeOf(result) ?? `is ${result.status}.`}`, ['refused', 'changed_since'].includes(result.status) ? 'bad' : '');
}

export const answerButton = (text, proposal, reply, kind, id = `${reply}-${proposal}`) =>
  decision(text, (event) => perform(event.currentTarget, () => answer({ proposal, answer: reply })), kind, { id });

export const rewordButton = (text, item) =>
  decision(text, () => show(`What should ${fileName(item.target)} say?`, subject(item.old ?? item.content),
    oneLine({ label: 'One claim, in your words', value: item.content, verb: 'Accept this wording' },
      (wording) => answer({ proposal: item.proposal, answer: 'yes', text: wording }))), '', { id: `reword-${item.proposal}` });

export const liftButton = (key) =>
  decision('Undo', (event) => perform(event.currentTarget, async () => {
    await post('lift', { key });
    toast('The rejection is lifted.');
  }), '', { id: `lift-${key}` });

export const factButtons = (fact) => [
  fact.rejected ? null : button('Reject…', () => askToReject(fact), '', { id: `reject-${fact.fact_id}` }),
  forgetButton(fact),
];

function askToReject(fact) {
  const others = h('div', { id: 'also-rejected' }, waiting('Looking for facts that say the same…'));
  const ready = get('reject-preview', { fact: fact.fact_id }).then(alsoRejected, (error) => trouble(error.message)).then((content) => fill(others, content));
  show('Reject this fact?', subject(fact.content),
    h('p.faint', 'It stays in the store, but no night offers it again. You can undo this.'), others,
    oneLine({ label: 'Reason, if you like', verb: 'Reject', required: false, ready }, async (reason) => {
      await post('reject', { fact: fact.fact_id, version: fact.version, reason });
      dialog.close();
      toast(`Fact #${fact.fact_id} is rejected. You can undo that under Questions.`);
    }));
}

const alsoRejected = (facts) =>
  facts.length > 0 && h('.notice.wary',
    h('p', `This also rejects ${counted(facts.length, 'fact that says', 'facts that say')} the same. To drop only a copy, merge the two under Questions.`),
    h('.going', facts.map((one) => h('p.fact', ref(one.fact_id), said(one.content)))));
