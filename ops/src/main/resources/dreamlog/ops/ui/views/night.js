// One night: its report and its audit.

import { get } from '../api.js';
import { fill, h } from '../dom.js';
import { SECTIONS, counted, dollars, longDate, number, score, sentence } from '../format.js';
import { back, button, card, chip, factLink, figures, heading, judgeChip, later, memoryFill, message, none, quote, said, section, trouble } from '../parts.js';

/** An audit redoes the night, which in a larger home takes too long to start unasked. */
const AUDITED_UNASKED = 2000;
const TITLES = { ...SECTIONS, new_facts: 'New facts', fact_decays: 'Unused facts' };
const AUDITED = {
  verified: ['Verified', 'good', 'Redone from the log, the night comes out the same.'],
  verified_withheld: ['Verified', 'good', 'Some of its text has been erased since, so it was redone from its recorded findings.'],
  older_rules: ['Older rules', 'wary', 'It was decided under other rules than today’s.'],
  mismatch: ['Mismatch', 'bad', 'The night does not follow from the log.'],
};

export const night = {
  tab: 'nights',
  follows: 'night',
  open([typed]) {
    let steps = {};
    return {
      async draw(pulse) {
        const { report, ...rest } = await get('night', { night: typed });
        const at = report.night;
        steps = { ArrowLeft: at > 1 && `#/nights/${at - 1}`, ArrowRight: at < pulse.night && `#/nights/${at + 1}` };
        return h('div', back('#/nights', 'All nights'),
          heading(`Night ${at}`, `${longDate(rest.date)} · ${counted(report.stats.facts, 'fact')} · ${counted(report.stats.messages_window, 'message')}`,
            steps.ArrowLeft && h('a.button', { href: steps.ArrowLeft }, `← Night ${at - 1}`),
            steps.ArrowRight && h('a.button', { href: steps.ArrowRight }, `Night ${at + 1} →`)),
          h('.columns', h('div', report.alerts.map((alert) => trouble(alert.message)), sections(report, rest)),
            h('aside', audit(report), card('Memory', memoryFill(rest.memory)), judge(report))));
      },
      onKey: ({ key }) => steps[key] && (location.hash = steps[key]),
    };
  },
};

function sections(report, { held_back: heldBack, wakes }) {
  const list = (title, items = [], draw) => items.length > 0 && section(title, items.length, h('ul.items', items.map((item) => h('li', draw(item)))));
  const link = (item) => factLink(item.fact_id, said(item.content ?? `[hidden: ${item.reason}]`), report.night);
  const pair = (item) => [link(item.keep), link(item.copy), h('p.note', h('a', { href: '#/questions' }, `Question ${item.proposal}`))];
  return [
    !wakes && h('p.notice', 'A quiet night: there was nothing to wake the agent for.'),
    Object.entries(TITLES).map(([key, title]) => list(title, report[key], (item) => [
      item.fact_id === null ? h('p.fact', h('span.ref', 'entry'), said(item.content)) : link(item),
      key === 'promotions' && h('p.note', `Score ${score(item.score)} · ${item.why}`),
      item.new_value && h('p.note', 'Now: ', said(item.new_value)),
      item.superseded_by && h('p.note', `Clashes with #${item.superseded_by.fact_id}: `, said(item.superseded_by.content)),
      (item.conflicts ?? []).map((conflict) => h('p.note', 'Against: ', said(conflict.entry))),
      (item.evidence ?? []).map(({ day, text }) => quote(day, said(text))),
    ])),
    list('Same fact?', report.duplicate_pairs, pair),
    list('Approved, not yet merged', report.merges_approved, pair),
    list('Still current?', report.md_decays, (item) => [h('p.fact', h('span.ref', 'entry'), said(item.entry)), h('p.note', sentence(item.reason))]),
    list('Recurring themes', report.emerging_themes, (item) =>
      [h('p.fact', h('span.ref', `${item.mentions}×`), said(item.theme)), h('p.note', said(item.sample))]),
    report.promotions.length === 0 && list('Nearest to promotion', heldBack, (item) =>
      [link(item), h('p.note', `Score ${score(item.score)} · ${item.reasons.join('; ')}`)]),
  ];
}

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

function judge({ night: at, stats: { judge: stats } }) {
  return card(['Judge', judgeChip(stats)], stats?.effective
    ? [
        stats.degraded && h('p.notice.bad', message(`Degraded: ${stats.degraded}.`)),
        figures([
          ['Pairs judged', `${number(stats.judged ?? 0)} of ${number(stats.eligible ?? 0)}`],
          ['Vetoes standing', number(stats.vetoes)],
          ['Decisions they move', number(stats.decisions_changed)],
          ['Cost', dollars(stats.cost_usd ?? 0)],
        ]),
        h('a.more', { href: `#/compare/${at}/${at}` }, 'Shadow against veto →'),
      ]
    : none(stats?.problem ?? 'Nothing left this machine.'));
}
