// What a person can do to a proposal or a fact.

import { get } from './api.js';
import { oneLine, order, perform, show, subject } from './dialog.js';
import { fill, h } from './dom.js';
import { forgetButton } from './forget.js';
import { counted, fileName } from './format.js';
import { button, decision, ref, said, trouble, waiting } from './parts.js';

export const answerButton = (text, proposal, reply, kind, id = `${reply}-${proposal}`) =>
  decision(text, (event) => perform(event.currentTarget, () => order('answer', { proposal, answer: reply })), kind, { id });

export const rewordButton = (text, item) =>
  decision(text, () => show(`What should ${fileName(item.target)} say?`, subject(item.old ?? item.content),
    oneLine({ label: 'One claim, in your words', value: item.content, verb: 'Accept this wording' },
      (wording) => order('answer', { proposal: item.proposal, answer: 'yes', text: wording }))), '', { id: `reword-${item.proposal}` });

export const liftButton = (key) =>
  decision('Undo', (event) => perform(event.currentTarget, () => order('lift', { key })), '', { id: `lift-${key}` });

export const factButtons = (fact) => [
  fact.rejected ? null : button('Reject…', () => askToReject(fact), '', { id: `reject-${fact.fact_id}` }),
  forgetButton(fact),
];

function askToReject(fact) {
  const others = h('div', { id: 'also-rejected' }, waiting('Looking for facts that say the same…'));
  const ready = get('reject-preview', { fact: fact.fact_id }).then(alsoRejected, (error) => trouble(error.message)).then((content) => fill(others, content));
  show('Reject this fact?', subject(fact.content),
    h('p.faint', 'It stays in the store, but no night offers it again. You can undo this.'), others,
    oneLine({ label: 'Reason, if you like', verb: 'Reject', required: false, ready },
      (reason) => order('reject', { fact: fact.fact_id, version: fact.version, reason })));
}

const alsoRejected = (facts) =>
  facts.length > 0 && h('.notice.wary',
    h('p', `This also rejects ${counted(facts.length, 'fact that says', 'facts that say')} the same. To drop only a copy, merge the two under Questions.`),
    h('.going', facts.map((one) => h('p.fact', ref(one.fact_id), said(one.content)))));
