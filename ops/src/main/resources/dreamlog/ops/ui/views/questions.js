// What waits for a person: changes to memory, merges and contradictions. Then what can be undone.

import { answerButton, factButtons, liftButton } from '../actions.js';
import { get } from '../api.js';
import { changeCards } from '../changes.js';
import { h } from '../dom.js';
import { forgetButton } from '../forget.js';
import { date, fileName, number, sentence } from '../format.js';
import { inPlace } from '../held.js';
import { correctButton, denials, holdsButton } from '../objections.js';
import { agentCall, chip, empty, factAddress, factLink, heading, idOf, marked, message, none, privateChip, said, section } from '../parts.js';

export const questions = {
  tab: 'questions',
  follows: ['revision'],
  open: () => ({
    async draw() {
      const { mode, changes, open, contradicted, answered, rejected } = await get('questions');
      return h('div', heading('Questions', 'Dreamlog proposes and you decide. Each answer becomes an event in the log.'),
        group('Changes to memory', changes, changeCards('changes', changes.items, mode)),
        group('Are these the same fact?', open, inPlace('merges', open.items.map(proposal))),
        group('Contradicted', contradicted, inPlace('doubts', contradicted.items.map(contradiction))),
        changes.total + open.total + contradicted.total === 0 && empty('Nothing waits for you', 'Changes to memory, facts that look the same, and whatever someone has contradicted appear here after a night.'),
        group('Answered', answered, inPlace('answered', answered.items.map(proposal))),
        group('Rejected', rejected, inPlace('rejected', rejected.items.map(rejection))));
    },
  }),
};

const group = (title, { total, items }, cards) =>
  cards.length > 0 && section(title, total, cards, total > items.length && none(`These are the latest ${items.length} of ${number(total)}.`));

function proposal(item) {
  const side = (name, fact) => h('a.side', { href: factAddress(fact.fact_id) }, h('span.caption', `${name} #${fact.fact_id}`), marked(fact.pieces));
  const open = item.status === 'open';
  return h('article.card', { id: item.proposal },
    h('.pair', side('Keep', item.keep), side('Merge in', item.copy)),
    item.call && h('details', h('summary', 'Dreamlog never merges. Have the agent make this call'), agentCall(item.call)),
    item.before_merging && item.status !== 'declined' && h('p.note', message(item.before_merging)),
    h('footer',
      h('p.chips.faint', !open && chip(sentence(item.status), item.status === 'approved' ? 'good' : ''), `${item.proposal} · the words that differ are marked`),
      h('.actions', open
        ? [answerButton('No, different', item.proposal, 'no'), answerButton('Yes, the same', item.proposal, 'yes', 'primary')]
        : answerButton('Undo', item.proposal, 'undo'))));
}

const contradiction = (item) =>
  h('article.card.bad', { id: `doubt-${idOf(item)}` },
    item.fact_id === null ? h('p.fact', h('span.ref', 'entry'), said(item.content)) : factLink(item.fact_id, h('span', said(item.content), ' ', privateChip(item))),
    denials(item),
    item.superseded_by && h('p.note', `Fact #${item.superseded_by.fact_id} is newer: `, said(item.superseded_by.content)),
    h('footer', h('p.faint', item.in_memory ? `The agent sees it in ${fileName(item.target)}.` : 'It is not in memory.'),
      h('.actions', holdsButton(item), correctButton('It changed, to…', item), item.fact_id === null ? forgetButton(item) : factButtons(item))));

const rejection = (item) =>
  h('article.card', { id: `rejected-${item.key}` },
    item.fact_id ? factLink(item.fact_id, said(item.content)) : h('p.fact', h('span.ref', 'text'), said(item.content)),
    h('footer', h('p.faint', `Rejected on ${date(item.at)}`, item.reason && [': ', said(item.reason)]), h('.actions', liftButton(item.key))));
