// The nights over time.

import { get } from '../api.js';
import { fill, h, keepingFocus } from '../dom.js';
import { counted, date, dollars, number, shortDate, weekdayDate } from '../format.js';
import { button, card, chip, empty, figures, heading, judgeChip, memoryFill, message, none } from '../parts.js';

const NIGHTS_SHOWN = 30;
const DATED_EVERY = 7;
const SERIES = [
  { key: 'confirmations', name: 'Confirmations', noun: 'confirmation', tone: 'good' },
  { key: 'contradictions', name: 'Contradictions', noun: 'contradiction', tone: 'bad' },
  { key: 'vetoes', name: 'Vetoes', noun: 'veto', tone: 'wary' },
  { key: 'promotions', name: 'Promotions', noun: 'promotion', tone: 'accent' },
];

export const noNightYet = () => empty('No night has run yet', 'Run `dreamlog night`, or wait for the nightly job. This page fills in by itself.');

export const nights = {
  tab: 'nights',
  follows: 'night',
  open() {
    const root = h('div');
    let pagesBack = 0;
    const show = (all) => {
      const end = all.length - pagesBack * NIGHTS_SHOWN;
      const span = all.slice(Math.max(0, end - NIGHTS_SHOWN), end);
      const turn = (text, step, possible) =>
        button(text, () => {
          pagesBack += step;
          show(all);
        }, '', { disabled: !possible });
      keepingFocus(root, () => fill(root,
        heading('Nights', `${counted(span.length, 'night')}, ${span.length > 1 ? `${shortDate(span[0].date)} to ` : ''}${date(span.at(-1).date)}`,
          all.length > NIGHTS_SHOWN && [turn('← Earlier', 1, end > NIGHTS_SHOWN), turn('Later →', -1, pagesBack > 0)]),
        chart(span),
        h('.columns', h('section', h('h2', 'Night by night'), h('ol.rows', [...span].reverse().map(row))),
          h('aside', card('Memory', memoryFill(span.at(-1).memory)), judge(span)))));
      return root;
    };
    return {
      async draw() {
        const all = await get('nights');
        return all.length ? show(all) : noNightYet();
      },
    };
  },
};

const sum = (list, value) => list.reduce((total, one) => total + value(one), 0);

const fullest = (night) => Math.max(0, ...night.memory.map((file) => file.percent ?? 0));

const happenings = (night) =>
  SERIES.filter(({ key }) => night[key] > 0).map(({ key, noun, tone }) => ({ text: counted(night[key], noun, key), tone }));

/** A lane for each series, on its own scale, since there are ten confirmations to a promotion. */
function chart(span) {
  const peaks = SERIES.map(({ key }) => Math.max(2, ...span.map((night) => night[key])));
  const lane = (share, tone) => h(`span.lane.${tone}`, h('i', { '--share': Math.min(1, share), class: share > 0 ? 'some' : null }));
  const column = (night, index) => {
    const summary = [`Night ${night.night}, ${date(night.date)}`, ...happenings(night).map(({ text }) => text), `memory ${fullest(night)}% full`];
    // The list below has the same links for the keyboard.
    return h('a', { href: `#/nights/${night.night}`, title: summary.join('\n'), 'aria-label': summary.join(', '), tabindex: -1 },
      SERIES.map(({ key, tone }, i) => lane(night[key] / peaks[i], tone)),
      lane(fullest(night) / 100, 'fill'),
      h('span.tick', (span.length - 1 - index) % DATED_EVERY === 0 && h('time', shortDate(night.date))));
  };
  // A young home keeps the month's scale, so that its first night is no slab across the page.
  const unlived = () => h('span', [...SERIES, 'fill'].map(() => lane(0, '')));
  return h('figure.chart.card',
    h('.legend', SERIES.map(({ key, name, tone }) => h(`p.${tone}`, h('strong', number(sum(span, (night) => night[key]))), name)),
      h('p.fill', h('strong', `${fullest(span.at(-1))}%`), 'Memory fill')),
    h('.plot', Array.from({ length: NIGHTS_SHOWN - span.length }, unlived), span.map(column)));
}

function row(night) {
  const news = happenings(night).map(({ text, tone }) => chip(text, tone));
  return h('li', h('a.night', { href: `#/nights/${night.night}` },
    h('span.ref', night.night),
    h('time', weekdayDate(night.date)),
    h('span.chips', night.alerts > 0 && chip(counted(night.alerts, 'alert'), 'alarm'),
      news.length ? news : h('span.faint', night.wakes ? 'Other work for the agent' : 'Quiet'))));
}

function judge(span) {
  const last = span.at(-1).judge;
  const judged = span.map((night) => night.judge).filter((one) => one?.effective);
  return card(['Judge', judgeChip(last)],
    last?.problem && h('p.notice.bad', message(last.problem)),
    last?.degraded && h('p.notice.bad', message(`Degraded: ${last.degraded}. See \`dreamlog doctor\`.`)),
    judged.length === 0
      ? none('The judge was off on these nights, so nothing left this machine.')
      : figures([
          ['Healthy nights', `${judged.filter((one) => !one.degraded).length} of ${judged.length}`],
          ['Pairs sent', number(sum(judged, (one) => one.sent ?? 0))],
          ['Cost', dollars(sum(judged, (one) => one.cost_usd ?? 0))],
          ['Provider', (judged.at(-1).providers ?? []).join(', ')],
        ]));
}
