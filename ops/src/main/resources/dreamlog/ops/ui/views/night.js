// One night: its report and its audit.

import { get } from '../api.js';
import { causeOf, changeTitle } from '../changes.js';
import { fill, h } from '../dom.js';
import { SECTIONS, counted, dollars, longDate, number, score } from '../format.js';
import { coverage, judgeChip, judgeNotices } from '../judge.js';
import { back, button, card, chip, factLink, figures, heading, later, marked, memoryFill, none, privateChip, quote, said, section, trouble } from '../parts.js';
import { lastAddress } from '../place.js';
import { nightChips } from './nights.js';
import { learnedFact } from './reader.js';

/** An audit redoes the night, which in a larger home takes too long to start unasked. */
const AUDITED_UNASKED = 2000;
const TITLES = { ...SECTIONS, promotions: 'Promotions', new_facts: 'New facts', fact_decays: 'Unused facts' };
const NEWS = { confirmations: ['Confirmations', 'good'], contradictions: ['Contradictions', 'bad'], vetoes: ['Vetoes', 'wary'] };
const AUDITED = {
  verified: ['Verified', 'good', 'Redone from the log, the night comes out the same.'],
  verified_withheld: ['Verified', 'good', 'Some of its text has been erased since, so it was redone from its recorded findings.'],
  older_rules: ['Older rules', 'wary', 'It was decided under other rules than today’s.'],
  mismatch: ['Mismatch', 'bad', 'The night does not follow from the log.'],
};

export const night = {
  tab: 'nights',
  follows: ['night'],
  open([typed]) {
    let steps = {};
    return {
      async draw(pulse) {
        const { report, ...rest } = await get('night', { night: typed });
        const at = report.night;
        steps = { ArrowLeft: at > 1 && `#/nights/${at - 1}`, ArrowRight: at < pulse.night && `#/nights/${at + 1}` };
        return h('div', back(lastAddress('nights'), 'All nights'),
          heading(`Night ${at}`, `${longDate(rest.date)} · ${counted(report.stats.facts, 'fact')} · ${counted(report.stats.messages_window, 'message')}`,
            steps.ArrowLeft && h('a.button', { href: steps.ArrowLeft }, `← Night ${at - 1}`),
            steps.ArrowRight && h('a.button', { href: steps.ArrowRight }, `Night ${at + 1} →`)),
          h('p.chips.summary', nightChips(rest)),
          h('.columns', h('div', report.alerts.map((alert) => trouble(alert.message)), sections(report, rest), news(rest)),
            h('aside', audit(report), card('Memory', memoryFill(rest.memory)), judge(rest))));
      },
      onKey({ key }) {
        if (steps[key]) {
          location.hash = steps[key];
        }
        return Boolean(steps[key]);
      },
    };
  },
};

function sections(report, { sections: listed, held_back: heldBack, learned_facts: learned, reader_backlog: unread, in_shadow: inShadow, wakes }) {
  const list = (title, items, draw) => items?.length > 0 && section(title, items.length, h('ul.items', items.map((item) => h('li', draw(item)))));
  const entry = (text) => h('p.fact', h('span.ref', 'entry'), said(text));
  const link = (item) => (item.fact_id === null ? entry(item.content) : factLink(item.fact_id, h('span', said(item.content), ' ', privateChip(item)), report.night));
  const quotes = (item) => item.evidence.map(({ day, text }) => quote(day, said(text)));
  const pair = (item) => [link(item.keep), link(item.copy), h('p.note', h('a', { href: '#/questions' }, `Question ${item.proposal}`))];
  return [
    unread > 0 && h('p.notice.wary', `${counted(unread, 'message')} still waited for the reader. They count once they are read. Only the reader’s confirmations and contradictions are listed.`),
    !wakes && !unread && listed.memory_changes.length === 0 && h('p.notice', 'A quiet night: nothing called for an answer or a change.'),
    list('Proposals', listed.memory_changes, (item) => [
      h('a.fact', { href: '#/memory' }, h('span.ref', item.proposal), h('span', said(item.content), ' ', privateChip(item))),
      h('p.note', `${changeTitle(item)}. ${causeOf(item)}`, ['replace', 'rewrite'].includes(item.kind) && [' Was: ', said(item.old)]),
    ]),
    inShadow > 0 && h('p.notice', `The reader made ${counted(inShadow, 'reading')} in shadow, which count once it is on. `, h('a', { href: `#/compare/${report.night}/${report.night}?reader=true` }, 'Reader against rules →')),
    list('Learned by the reader', learned, learnedFact),
    Object.entries(TITLES).map(([key, title]) => list(title, listed[key], (item) => [
      link(item),
      key === 'promotions' && h('p.note', `Score ${score(item.score)} · ${counted(item.mentions, 'confirmation')} on ${counted(item.days, 'day')}`),
      item.new_value && h('p.note', 'Now: ', said(item.new_value)),
      item.against?.map((other) => h('p.note', other.fact_id ? `Clashes with #${other.fact_id}: ` : 'Memory says: ', said(other.content))),
      quotes(item),
    ])),
    list('Same fact?', report.duplicate_pairs, pair),
    list('Approved, not yet merged', report.merges_approved, pair),
    list('Still current?', listed.md_decays, (item) => [entry(item.content), h('p.note', `Not mentioned in the last ${counted(report.md_decay_days, 'day')}`)]),
    list('Recurring themes', listed.emerging_themes, (item) =>
      [h('p.fact', h('span.ref', `${item.mentions}×`), said(item.theme)), h('p.note', said(item.sample))]),
    report.promotions.length === 0 && list('Nearest to promotion', heldBack, (item) =>
      [link(item), h('p.note', `Score ${score(item.score)} · ${item.reasons.join('; ')}`)]),
  ];
}

/** The messages that this night was the first to read for or against a fact. */
const news = (found) =>
  Object.entries(NEWS).map(([key, [title, tone]]) => found[key] > 0 && section(title, found[key],
    h(`ul.items.${tone}`, { id: key }, found.news[key].map((pair) =>
      h('li', factLink(pair.fact_id, said(pair.content), found.night), h('p.note.heard', marked(pair.pieces, pair.quoted ? '[withheld]' : '[not quoted]'))))),
    found[key] > found.news[key].length && none(`These are the first ${found.news[key].length}. \`dreamlog mentions\` lists all.`)));

function audit(report) {
  const run = () => later(get('audit', { night: report.night }), verdict, 'Redoing the night…');
  const body = h('div', { id: 'audit' });
  return card('Audit', fill(body, report.stats.facts <= AUDITED_UNASKED
    ? run()
    : [none('An audit redoes the whole night, which takes a while in a home this large.'), button('Audit this night', () => fill(body, run()))]));
}

function verdict(outcome) {
  if (outcome.damage) {
    return trouble(`The log is damaged: ${outcome.damage}. Run \`dreamlog repair\` to recover it.`);
  }
  const [result] = outcome.results;
  const [name, tone, meaning] = AUDITED[result.status];
  return [chip(name, tone), h('p.faint', `${meaning} The chain holds over ${counted(outcome.records, 'record')}.`), result.differences.map((one) => h('pre', one))];
}

function judge(found) {
  const { night: at, judge: stats } = found;
  return card(['Judge', judgeChip(stats)], judgeNotices(found), stats?.effective
    ? [
        figures([
          ['Pairs judged', coverage(stats)],
          ['Vetoes, old and new', number(stats.vetoes)],
          ['Decisions they move', number(stats.decisions_changed)],
          ['Cost', dollars(stats.cost_usd ?? 0)],
        ]),
        h('a.more', { href: `#/compare/${at}/${at}` }, 'Shadow against veto →'),
      ]
    : none('It was sent nothing.'));
}
