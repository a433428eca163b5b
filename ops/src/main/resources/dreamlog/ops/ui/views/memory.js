// The two files that are in the agent's every prompt, beside the changes that are proposed for them.

import { answerButton } from '../actions.js';
import { get } from '../api.js';
import { changeCard, changeCards, changeTitle, statusChip } from '../changes.js';
import { h } from '../dom.js';
import { forgetPhraseButton } from '../forget.js';
import { counted, date, dayIn, number, shortDate } from '../format.js';
import { lineButtons, lineMenu, rememberWordsButton } from '../lines.js';
import { chip, factAddress, factLink, gauge, heading, marked, message, none, privateChip, quote, said, section, trouble } from '../parts.js';

const MODES = {
  auto: 'Dreamlog writes what is well confirmed, and asks about the rest.',
  ask: 'Dreamlog writes after a yes.',
  agent: 'The agent writes it; Dreamlog only proposes.',
};

export const memory = {
  tab: 'memory',
  follows: ['revision', 'files'],
  open: () => ({
    async draw() {
      const found = await get('memory');
      const [open, noRoom, underWay] = ['open', 'no_room', 'under_way'].map((list) => changeCards(list, found[list].items, found.mode));
      const dayOf = (instant) => dayIn(found.timezone, instant);
      const waiting = found.no_room.total + found.in_line.length;
      return h('div',
        heading('Memory', `In every chat’s prompt. ${MODES[found.mode]}`, rememberWordsButton(), forgetPhraseButton()),
        found.bridge && trouble(`The bridge to Hermes is ${found.bridge}, so nothing can be written. Run \`dreamlog doctor\`.`),
        h('.columns.halves',
          h(`.proposals.${open.length > 0 ? 'urgent' : ''}`,
            section('Proposed', found.open.total, open, found.open.total === 0 && none('No change waits for an answer.')),
            waiting + noRoom.length > 0 && section('Waiting for room', waiting, noRoom, found.in_line.length > 0 && h('ul.items.in-line', found.in_line.map(inLine))),
            underWay.length > 0 && section('On its way', found.under_way.total, underWay)),
          h('.files', found.files.map((one) => file(one, dayOf))),
          found.settled.total > 0 && h('.settled', section('Settled', found.settled.total,
            found.settled.items.map((item) => settled(item, found.mode, dayOf)),
            found.settled.total > found.settled.items.length && none(`These are the latest ${found.settled.items.length}. \`dreamlog proposals\` lists all.`)))));
    },
  }),
};

const inLine = (fact) =>
  h('li', factLink(fact.fact_id, said(fact.content)), h('p.note', `Said on ${counted(fact.days, 'day')}, and not proposed yet `, privateChip(fact)));

const settled = (item, mode, dayOf) =>
  h('details.fold', { id: `settled-${item.proposal}` },
    h('summary', { id: `unfold-${item.proposal}` }, h('span.brief', said(item.content)),
      h('span.chips.note', statusChip(item), privateChip(item), `${changeTitle(item)} · ${shortDate(dayOf(item.since))} · ${item.proposal}`)),
    changeCard(item, mode));

const file = (one, dayOf) =>
  h('section.card.file', { id: `file-${one.target}` },
    gauge(one),
    h('p.note', one.target === 'user' ? 'About the owner' : 'Everything else that the agent should know'),
    !one.switched_on && h('p.notice.wary', 'Hermes’s config switches this file off, or cannot be read. Dreamlog does not write it.'),
    one.entries.length === 0 ? none('It is empty.') : h('div', one.entries.map((item, index) => entry(item, `${one.target}-${index + 1}`, dayOf))));

const inOwnWords = (change) => change?.reworded || change?.cause === 'corrected';

function author(item, dayOf) {
  const change = item.history.find(({ proposal }) => proposal === item.written_by);
  if (change) {
    const how = inOwnWords(change) ? ', in a person’s words' : change.unasked ? '' : ', after a yes';
    return `${{ add: 'Written', rewrite: 'Tidied' }[change.kind] ?? 'Edited'} by Dreamlog${how}`;
  }
  // Hermes keeps no author, so the agent's own writes cannot be told from an edit by hand.
  return item.at_first_look ? 'There before Dreamlog' : `Written by the agent or by hand${item.first_seen ? `, seen ${shortDate(dayOf(item.first_seen))}` : ' just now'}`;
}

const confirmed = (item) => (item.last_confirmed ? `last confirmed ${shortDate(item.last_confirmed)}` : item.weighed ? 'not confirmed' : 'not weighed yet');

function entry(item, id, dayOf) {
  const pending = item.history.find(({ status }) => status === 'open');
  const writer = item.history.find(({ proposal }) => proposal === item.written_by);
  return h('details.fold.entry', { id },
    h('summary', { id: `unfold-${id}` }, h('span.text', said(item.text)),
      h('span.chips.note', privateChip(item), pending && chip(`Question ${pending.proposal}`, 'accent'),
        item.forgotten && chip('Forgotten, yet still in the file', 'bad'), item.instruction && chip('Reads like an instruction', 'bad'),
        `${author(item, dayOf)} · ${confirmed(item)}`)),
    item.forgotten && h('p.note', 'Dreamlog has erased its copy and does not show it. The agent still sees it: ask it to remove the entry, or edit the file.'),
    item.claims.length > 1 && h('ul.lines', item.claims.map((claim) => h('li', said(claim.content), lineMenu(claim)))),
    h('h3.caption', 'Evidence'),
    evidence(item, writer),
    item.facts.length > 0 && h('p.note', 'It states ', item.facts.map((fact, i) => [i > 0 && ', ', h('a', { href: factAddress(fact) }, `fact\u00a0#${fact}`)])),
    h('h3.caption', 'History'),
    h('ol.history',
      item.history.map((change) => h('li', quote(dayOf(change.since), h('span',
        statusChip(change), ` ${changeTitle(change)} · ${change.proposal}`, change.old && change.status === 'applied' && h('span.note', 'Was: ', said(change.old)))))),
      !writer && h('li.note', item.first_seen
        ? `${item.at_first_look ? 'It was there when Dreamlog first looked,' : 'First seen'} on ${date(dayOf(item.first_seen))}.`
        : message('It is newer than the log. The next night or `dreamlog tail` records it.'))),
    h('.actions', item.claims.length === 1 && lineButtons(item.claims[0]),
      writer?.answers.includes('undo') && !writer.owed && answerButton(`Undo ${writer.proposal}`, writer.proposal, 'undo', '', `undo-${id}`)));
}

function evidence(item, writer) {
  if (item.evidence.length === 0 && inOwnWords(writer)) {
    return h('p.note', 'A person gave this wording. Nobody has spoken of it since.');
  }
  if (item.evidence.length === 0) {
    return writer?.evidence.length > 0
      ? writer.evidence.toReversed().map(({ day, text }) => quote(day, said(text)))
      : h('p.note', item.weighed ? 'Nobody has spoken of it.' : 'The next night looks for it.');
  }
  return [
    item.evidence.map(({ day, pieces, confirms, caveat }) => h(`.${confirms ? 'good' : 'bad'}`, quote(day, [
      marked(pieces, '[not quoted]'),
      (caveat || !confirms) && h('span.note', caveat ? `Not counted: ${caveat}` : 'Contradicts it'),
    ]))),
    item.evidence_unlisted > 0 && h('p.note', `and ${number(item.evidence_unlisted)} earlier`),
  ];
}
