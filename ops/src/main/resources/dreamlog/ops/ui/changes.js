// A proposed change to memory, as before and after, with the answers that it takes.

import { answerButton, rewordButton } from './actions.js';
import { prepare } from './api.js';
import { h } from './dom.js';
import { forgetButton } from './forget.js';
import { counted, fileName } from './format.js';
import { inPlace } from './held.js';
import { denials } from './objections.js';
import { chip, factAddress, marked, message, privateChip, quote, said } from './parts.js';

const CAUSES = {
  contradicted: 'Somebody has said otherwise.',
  tidy: 'It says the same in less room.',
  stale: 'Nobody has mentioned it for a long time.',
  copy: 'The file says this twice.',
  clash: 'The file also says otherwise, further down.',
  room: 'It makes room in the file.',
  expired: 'Its date has passed.',
  shared: 'It came from a private chat, and now others use this agent too.',
  corrected: 'A person corrected it.',
  forgotten: 'A person asked to forget it.',
  remembered: 'A person asked for it to be remembered.',
};

/** These change no word of memory, so they have no before and after. */
const WEIGHINGS = {
  remember: 'A person asked for it to be remembered.',
  holds: 'A person said that it still holds, so what was said against it until then does not count.',
  misread: 'A person said that this message was misread, so it counts neither for it nor against it.',
};

/** Dreamlog's own questions about a fact, which take a plain yes or no. */
const ASKED = {
  departed: ['Should the agent still know this?', 'Its entry has left memory, and nobody has said that it is wrong.'],
  planned: ['Did this happen?', 'The day of a planned change has passed.'],
};

const GONE = { forget: 'Erased, with no undo', move: 'Kept for the brief and recall' };

const STATUSES = {
  open: ['Open', 'accent'],
  approved: ['Approved', 'accent'],
  applied: ['Applied', 'good'],
  staged: ['In Hermes’s queue', 'accent'],
  no_room: ['No room', 'wary'],
  refused: ['Refused by Hermes', 'bad'],
  changed_since: ['Changed since', 'wary'],
  stale: ['Overtaken', ''],
  declined: ['Declined', ''],
  undone: ['Undone', ''],
};

export const statusChip = (item) => (item.edited_since ? chip('Approved, and edited since') : chip(...STATUSES[item.status]));

export const proposalChip = ({ proposal, status }) => chip(`${proposal} · ${status === 'open' ? 'Waits for an answer' : STATUSES[status][0]}`, STATUSES[status][1]);

export const changeTitle = ({ kind, target, cause }) =>
  ASKED[cause]?.[0] ?? ({ add: `Add to ${fileName(target)}`, replace: `Update ${fileName(target)}`, remove: `Remove from ${fileName(target)}`,
    rewrite: `Tidy ${fileName(target)}`, move: `Move out of ${fileName(target)}`,
    fix: 'Correct a fact', remember: 'Remember a fact', forget: 'Forget a fact', holds: 'Uphold a fact', misread: 'Set a message aside' })[kind];

export const causeOf = (item) => ASKED[item.cause]?.[1] ?? WEIGHINGS[item.kind] ?? CAUSES[item.cause] ?? `Said on ${counted(item.days, 'day')}.`;

const isText = (pieces) => !(pieces.length === 1 && /^\[(withheld|hidden: \w+)]$/.test(pieces[0].text));

const version = (caption, pieces, tone, absent) =>
  h(`.version.${tone}`, h('span.caption', caption),
    pieces ? (isText(pieces) ? marked(pieces) : said(pieces[0].text)) : h('span.faint', absent));

function hindrance(item) {
  if (item.waits_for) {
    return `It waits until ${fileName(item.target)} is switched on in Hermes’s config.`;
  }
  return {
    staged: 'Approve it with `/memory pending` in a chat.',
    refused: 'Hermes’s scan refuses this text, or the file has edits that Hermes would lose. Reword it.',
    changed_since: 'The entry was edited meanwhile, so it was left alone.',
    applied: item.owed && 'Its undo has not been written yet.',
  }[item.status];
}

/** Under `agent` a yes gives the call for the agent, and gives it again. */
function answers(item, mode) {
  const takes = (reply) => item.answers.includes(reply);
  const writes = ['add', 'replace', 'remove', 'rewrite', 'move'].includes(item.kind);
  const denied = item.cause === 'contradicted';
  if (!['open', 'refused', 'no_room'].includes(item.status)) {
    return [
      item.status === 'approved' && writes && mode === 'agent' && !item.edited_since && answerButton('Show the call', item.proposal, 'yes'),
      item.status === 'undone' && takes('yes') && answerButton('Redo', item.proposal, 'yes'),
      item.status !== 'undone' && takes('undo') && answerButton('Undo', item.proposal, 'undo'),
    ];
  }
  if (item.cause in ASKED) {
    return [answerButton('No', item.proposal, 'no'), answerButton('Yes', item.proposal, 'yes', 'primary')];
  }
  return [
    takes('no') && answerButton(denied ? 'It still holds' : 'Decline', item.proposal, 'no'),
    writes && item.kind !== 'move' && rewordButton(denied ? 'It changed, to…' : 'Reword…', item),
    takes('yes') && item.status !== 'refused'
      && answerButton(item.kind === 'forget' ? 'Erase for good' : 'Accept', item.proposal, 'yes', item.kind === 'forget' ? 'destroy' : 'primary'),
  ];
}

export function changeCards(list, items, mode) {
  if (items.some(({ status }) => status === 'open')) {
    prepare();
  }
  return inPlace(list, items.map((item) => changeCard(item, mode)));
}

export function changeCard(item, mode) {
  const why = hindrance(item);
  return h('article.card.change', { id: item.proposal },
    h('header', h('h3', changeTitle(item)), h('p.chips', privateChip(item), item.status !== 'open' && statusChip(item), h('span.ref', item.proposal))),
    item.kind in WEIGHINGS ? version('About', item.before ?? item.after, 'plain') : [
      version('Before', item.before, 'bad', 'Not in memory'),
      version('After', item.after, 'good', GONE[item.kind] ?? 'The entry is gone'),
    ],
    h('p.note', causeOf(item), item.freed > 0 && ` That frees ${counted(item.freed, 'character')}.`, item.fact_id !== null && [' ', h('a', { href: factAddress(item.fact_id) }, `Fact\u00a0#${item.fact_id}`)],
      item.doubt && [' ', forgetButton(item.doubt, 'inline')]),
    item.beside && h('p.note', 'The other: ', said(item.beside)),
    item.doubt?.evidence.length > 0 ? denials(item.doubt) : item.evidence.map(({ day, text }) => quote(day, said(text))),
    why && h('p.note', message(why)),
    h('.actions', answers(item, mode)));
}
