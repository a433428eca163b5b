// Forgetting a fact or a phrase: first what would go, then what went and what did not.

import { post } from './api.js';
import { changed, closer, dialog, oneLine, perform, show, subject } from './dialog.js';
import { h } from './dom.js';
import { counted, number, sentence, words } from './format.js';
import { agentCall, button, decision, figures, idOf, message, named, said, trouble, waiting } from './parts.js';

/** Dreamlog erases its own copies. The originals are Hermes's. */
const ERASED = {
  facts: 'Copies of facts',
  messages: 'Copies of messages',
  memory_entries: 'Copies of memory entries',
};

function askToForget(fact, duplicates = []) {
  const request = { fact: fact.fact_id, version: fact.version, duplicates: duplicates.map((one) => `${one.fact_id} ${one.version} `).join('') };
  return confirm('Forget this fact?', fact.content, request, (more) => askToForget(fact, [...duplicates, ...more]));
}

export const forgetPhraseButton = () =>
  button('Forget a phrase…', () => show('Forget a phrase',
    h('p.faint', 'Every text of Dreamlog’s that holds it is erased. You see what would go first.'),
    oneLine({ label: 'The phrase', verb: 'Show what would go' }, async (phrase) => {
      const preview = await post('forget-preview', { phrase });
      if (dialog.open) {
        offer('Forget this phrase?', phrase, { phrase }, preview);
      }
    })), 'danger', { id: 'forget-phrase' });

/** For a fact, or for a claim of memory that states none. */
export const forgetButton = (item, kind = 'danger') =>
  button('Forget…', () => (item.fact_id === null ? confirm('Forget these words?', item.content, named(item)) : askToForget(item)),
    kind, { id: `forget-${idOf(item)}` });

async function confirm(title, text, request, withDuplicates) {
  const pending = show(title, subject(text), waiting('Working out what would go…'), h('.actions', closer('Cancel')));
  const outcome = await post('forget-preview', request).then((preview) => ({ preview }), (error) => ({ error }));
  if (!pending.isConnected || !dialog.open) {
    return;
  }
  if (outcome.error) {
    show(title, subject(text), trouble(outcome.error.message), h('.actions', closer('Close')));
    changed();
  } else {
    offer(title, text, request, outcome.preview, withDuplicates);
  }
}

function offer(title, text, request, preview, withDuplicates) {
  if (preview.nothing && request.phrase) {
    const elsewhere = preview.remains.filter(({ text }) => text);
    show('Nothing to erase', subject(text), h('p.faint', 'None of Dreamlog’s files holds it.'), elsewhere.length > 0 && remains(elsewhere, false), h('.actions', closer('Close')));
    return;
  }
  const erase = (event) => perform(event.currentTarget, async () => {
    // Quoting nothing, this outlives the erasure that it waits for.
    show('Forgetting…', waiting('Destroying the keys and cleaning the files…'));
    const report = await post('forget', request);
    show(report.errors.length ? 'Not all is erased yet' : 'Forgotten by Dreamlog', report.errors.map(trouble), erasure(report, true), h('.actions', closer('Done')));
  });
  show(title, subject(text), erasure(preview, false),
    h('.actions', closer('Cancel'),
      withDuplicates && preview.duplicates.length > 0 && decision('Include the duplicates', () => withDuplicates(preview.duplicates), '', { id: 'with-duplicates' }),
      decision('Erase for good', erase, 'destroy', { id: 'erase' })));
}

function erasure(report, done) {
  const files = [...new Set(report.remains.map(({ where }) => /(MEMORY|USER)\.md$/i.exec(where)?.[0]).filter(Boolean))];
  const { claims_in_memory: claims, queued_writes: queued, ...ours } = report.erased;
  const counts = Object.entries(ours).filter(([, count]) => count > 0);
  return [
    files.map((file) => h('p.notice.wary', `${file} ${done ? 'still holds' : 'will still hold'} words of it, so the agent goes on seeing them. See below.`)),
    // A removal that has to wait is counted too, and then the file is among what remains.
    claims > 0 && !(done && files.length > 0) && h('p.notice', `${counted(claims, 'claim')} ${done ? 'went' : 'will go'} from the agent’s memory too.`),
    queued > 0 && h('p.notice', `${counted(queued, 'write')} ${done ? 'went' : 'will go'} from Hermes’s queue.`),
    h('h3', done ? 'Erased from Dreamlog’s own files' : 'This erases, from Dreamlog’s own files'),
    counts.length > 0 ? figures(counts.map(([kind, count]) => [ERASED[kind] ?? words(kind), number(count)])) : h('p.faint', 'Nothing: none of them holds it.'),
    report.going && h('ul.remains.going', report.going.map((one) => h('li', sentence(one.kind), ': ', said(one.text))),
      report.going_unlisted > 0 && h('li', `and ${number(report.going_unlisted)} more`)),
    remains(report.remains, done),
  ];
}

const remains = (remnants, done) => [
  h('h3', 'Beyond Dreamlog’s reach'),
  h('ul.remains', remnants.map((remnant) =>
    h('li', h('strong', remnant.where.includes('/') ? remnant.where : sentence(remnant.where)), ' ', message(remnant.advice),
      remnant.text && subject(remnant.text), done && remnant.call && agentCall(remnant.call)))),
];
