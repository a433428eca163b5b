// The reader: how it stands now, and what it learned and what was dropped on each night.

import { get } from '../api.js';
import { h } from '../dom.js';
import { counted, date, number, sentence, words } from '../format.js';
import { back, card, chip, empty, factLink, figures, heading, later, message, none, privateChip, said } from '../parts.js';
import { lastAddress } from '../place.js';

const MODES = {
  off: ['Off', '', 'It is sent nothing. The word rules read the chats.'],
  shadow: ['Shadow', 'accent', 'It reads and records, and changes no decision.'],
  on: ['On', 'good', 'What it reads counts, in place of the word rules.'],
};

const DROPPED = {
  malformed: 'Not in the form that was asked for',
  unknown_id: 'Names a fact or a message that it was not given to read',
  not_quoted: 'Its quote is not in the message',
  too_long: 'Too long for one fact',
  unsafe: 'Looks like a secret or an instruction',
  rejected: 'Rewords a rejected fact',
  forgotten: 'Was forgotten',
  invented: 'Holds a name or a number that nobody said',
  wrong_person: 'Rests on another person’s words',
  private: 'Would show one chat’s fact to another',
  outdated: 'People have said otherwise since',
};

export const reader = {
  tab: 'nights',
  follows: ['revision'],
  open: () => ({
    async draw() {
      const found = await get('reader');
      return h('div', back(lastAddress('nights'), 'All nights'),
        heading('Reader', 'A model reads the chats. Only what passes the checks is kept.'),
        h('.columns.aside-first',
          h('div', found.nights.length === 0 ? empty('It has been sent nothing', 'Its work appears here after a night with `reader.mode` at `shadow` or `on`.') : found.nights.map(work),
            found.nights_total > found.nights.length && none(`These are the latest ${found.nights.length}. \`dreamlog sent\` lists every request.`)),
          h('aside', { id: 'reader' }, state(found, found.nights.some(({ night }) => night) && h('a.more', { href: '#/compare?reader=true' }, 'Reader against rules →')))));
    },
  }),
};

/** For the list of nights, which does not wait for it. */
export const readerCard = () =>
  h('div', { id: 'reader' }, later(get('reader'), (found) => state(found, found.nights.length > 0 && h('a.more', { href: '#/reader' }, 'What it learned and dropped →')), 'Looking at the reader…'));

function state({ mode, backlog, advice, month }, link) {
  const [name, tone, meaning] = MODES[mode];
  return card(['Reader', advice ? chip('Behind', 'wary') : chip(name, tone)],
    advice ? h('p.notice.wary', message(`It left messages unread: ${advice}`)) : h('p.faint', meaning),
    (mode !== 'off' || month.calls > 0) && figures([
      mode !== 'off' && ['Messages unread', number(backlog)],
      ['Calls this month', number(month.calls)],
      ['Tokens this month', number(month.tokens)],
    ]),
    link);
}

export const learnedFact = (fact) =>
  factLink(fact.fact_id, h('span', said(fact.content ?? '[withheld]'), ' ', privateChip(fact), ' ',
    fact.rejected ? chip('Rejected since', 'bad') : fact.status !== 'live' && chip(`${sentence(fact.status)} since`)));

function work(one) {
  const dropped = Object.entries(one.dropped).sort((first, second) => second[1] - first[1]);
  return h('article.card.work', { id: `read-${one.night ?? 'since'}` },
    h('h2', one.night ? [h('a', { href: `#/nights/${one.night}` }, `Night ${one.night}`), h('span.tally', date(one.date))] : 'Since the last night',
      one.failed > 0 && chip(`${number(one.failed)} of ${counted(one.calls, 'call')} gave nothing`, 'wary')),
    h('p.note', [`${counted(one.messages, 'message')} read`, `${counted(one.readings, 'reading')} kept`, counted(one.tokens, 'token'), ...one.models].join(' · ')),
    one.learned.length > 0 && [h('h3.caption', 'Learned'), one.learned.map(learnedFact)],
    dropped.length > 0 && [h('h3.caption', 'Dropped'), figures(dropped.map(([reason, count]) => [DROPPED[reason] ?? words(reason), number(count)]))]);
}
