// What a fact weighs, where the agent is told it, and what held before and after it.

import { get } from './api.js';
import { h } from './dom.js';
import { date, words } from './format.js';
import { card, chip, factLink, later, none, said, section } from './parts.js';

const WEIGHTS = {
  3: ['Vital', 'wary', 'Not knowing it could harm or plainly fail somebody, so it comes first in a brief.'],
  2: ['Usual', '', 'It says who somebody is.'],
  1: ['Minor', '', 'It is told where there is room, and no night proposes it for memory.'],
};
const WAYS = { memory: ['In memory', 'accent'], brief: ['In the brief', 'good'], recall: ['On recall', ''], not: ['Not told', 'absent'] };

export function weight({ weight: value, weighed, kind, on, remember }) {
  const [name, tone, meaning] = WEIGHTS[value];
  return card([`Weight ${value} of 3`, h('span.chips', kind !== 'fact' && chip(words(kind)), chip(name, tone))],
    h('p.faint', weighed ? meaning : 'It has the usual weight, as everything does until the reader gives it another.',
      on && ` Its date is ${date(on)}.`, remember && ' A person asked for it to be remembered.'));
}

const ways = (chats) =>
  h('ul.lines', { id: 'where' }, chats.map(({ id, name, way }) => h('li', h('a', { href: `#/told?${new URLSearchParams({ chat: id })}` }, name), chip(...WAYS[way]))));

export function where(fact) {
  if (fact.item) {
    return card('Where it is told', h('p', 'In every chat, since memory says it.'));
  }
  return card('Where it is told', fact.recall
    ? later(get('told-where', { fact: fact.fact_id }), ways, 'Working out each chat’s brief…')
    : none('Nowhere: memory lacks it, and `recall.enabled` is off.'));
}

const span = ({ from, until, changed }) => (until ? `${from ? `Said ${date(from)}` : 'Memory said it'}; ${changed ? 'no longer true since' : 'over since'} ${date(until)}` : `Since ${date(from)}`);

/** Nothing for a fact that holds and has replaced none. */
export const course = ({ fact_id: id, course: { past } }) =>
  (past.length > 1 || Boolean(past[0].until)) && section('Its past', 0, h('ol.items', { id: 'past' }, past.map((step) =>
    h('li', [id, null].includes(step.fact_id) ? h('p.fact', h('span.ref', step.fact_id === id ? 'this' : 'entry'), said(step.content)) : factLink(step.fact_id, said(step.content)), h('p.note', span(step))))));
