// The nights over time.

import { get } from '../api.js';
import { fill, h, keepingFocus } from '../dom.js';
import { counted, date, dollars, number, shortDate, weekdayDate } from '../format.js';
import { coverage, healthy, judgeChip, judgeNotices } from '../judge.js';
import { button, card, chip, empty, figures, heading, memoryFill, none } from '../parts.js';
import { setAddress } from '../place.js';
import { readerCard } from './reader.js';

const NIGHTS_SHOWN = 30;
const DATED_EVERY = 7;
const SERIES = [
  { key: 'confirmations', name: 'Confirmations', noun: 'confirmation', tone: 'good' },
  { key: 'contradictions', name: 'Contradictions', noun: 'contradiction', tone: 'bad' },
  { key: 'in_shadow', name: 'Read in shadow', noun: 'reading in shadow', plural: 'readings in shadow', tone: 'wary', rare: true },
  { key: 'vetoes', name: 'Vetoes', noun: 'veto', tone: 'wary' },
  { key: 'promotions', name: 'Promotions', noun: 'promotion', tone: 'accent' },
];

export const noNightYet = () => empty('No night has run yet', 'Run `dreamlog night`, or wait for the nightly job. This page fills in by itself.');

export const nights = {
  tab: 'nights',
  follows: ['night'],
  open(_, { to }) {
    const root = h('div');
    // The page is named by its last night, so that it stays the same when a new night comes.
    let last = Number(to) || null;
    const show = (all) => {
      const end = all.findIndex((night) => night.night === last) + 1 || all.length;
      const span = all.slice(Math.max(0, end - NIGHTS_SHOWN), end);
      setAddress('nights', { to: end < all.length && last });
      const turn = (text, id, step, possible) =>
        button(text, () => {
          last = all[end - 1 + step * NIGHTS_SHOWN]?.night ?? null;
          show(all);
        }, '', { id, disabled: !possible });
      keepingFocus(root, () => fill(root,
        heading('Nights', `${counted(span.length, 'night')}, ${span.length > 1 ? `${shortDate(span[0].date)} to ` : ''}${date(span.at(-1).date)}`,
          all.length > NIGHTS_SHOWN && [turn('← Earlier', 'earlier', -1, end > NIGHTS_SHOWN), turn('Later →', 'later', 1, end < all.length)]),
        chart(span),
        h('.columns.aside-first', h('section', h('h2', 'Night by night'), h('ol.rows', [...span].reverse().map(row))),
          h('aside', card('Memory', memoryFill(span.at(-1).memory)), readerCard(), judge(span)))));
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
  SERIES.filter(({ key }) => night[key] > 0).map(({ key, noun, plural, tone }) => ({ text: counted(night[key], noun, plural ?? key), tone }));

/** A lane for each series, on its own scale, since there are ten confirmations to a promotion. */
function chart(span) {
  const series = SERIES.filter(({ key, rare }) => !rare || span.some((night) => night[key] > 0));
  const peaks = series.map(({ key }) => Math.max(2, ...span.map((night) => night[key])));
  const lane = (share, tone) => h(`span.lane.${tone}`, h('i', { '--share': Math.min(1, share), class: share > 0 ? 'some' : null }));
  const column = (night, index) => {
    const summary = [`Night ${night.night}, ${date(night.date)}`, ...happenings(night).map(({ text }) => text), `memory ${fullest(night)}% full`];
    // The list below has the same links for the keyboard.
    return h('a', { href: `#/nights/${night.night}`, title: summary.join('\n'), 'aria-label': summary.join(', '), tabindex: -1 },
      series.map(({ key, tone }, i) => lane(night[key] / peaks[i], tone)),
      lane(fullest(night) / 100, 'fill'),
      h('span.tick', (span.length - 1 - index) % DATED_EVERY === 0 && h('time', shortDate(night.date))));
  };
  // A young home keeps the month's scale, so that its first night is no slab across the page.
  const unlived = () => h('span', [...series, 'fill'].map(() => lane(0, '')));
  return h('figure.chart.card',
    h('.legend', series.map(({ key, name, tone }) => h(`p.${tone}`, h('strong', number(sum(span, (night) => night[key]))), name)),
      h('p.fill', h('strong', `${fullest(span.at(-1))}%`), 'Memory fill')),
    h('.plot', Array.from({ length: NIGHTS_SHOWN - span.length }, unlived), span.map(column)));
}

/** Each count of findings stands above a list of that length on the night's own page. */
export const nightChips = (night) => [
  night.alerts > 0 && chip(counted(night.alerts, 'alert'), 'alarm'),
  ...happenings(night).map(({ text, tone }) => chip(text, tone)),
  night.learned > 0 && chip(`${number(night.learned)} learned`, 'accent'),
  night.proposals > 0 && chip(counted(night.proposals, 'proposal'), 'accent'),
  night.reader_backlog > 0 && chip(`${number(night.reader_backlog)} unread`, 'wary'),
  night.judge?.effective && !healthy(night.judge) && chip(`${coverage(night.judge)} judged`, 'wary'),
].filter(Boolean);

function row(night) {
  const chips = nightChips(night);
  return h('li', h('a.night', { href: `#/nights/${night.night}` },
    h('span.ref', night.night),
    h('time', weekdayDate(night.date)),
    h('span.chips', chips.length ? chips : h('span.faint', night.wakes ? 'Other findings' : 'Quiet'))));
}

function judge(span) {
  const last = span.at(-1);
  const judged = span.map((night) => night.judge).filter((one) => one?.effective);
  return card(['Judge', judgeChip(last.judge)],
    judgeNotices(last),
    judged.length === 0
      ? none('The judge was off on these nights, and was sent nothing.')
      : figures([
          ['Healthy nights', `${judged.filter(healthy).length} of ${judged.length}`],
          ['Pairs sent', number(sum(judged, (one) => one.sent ?? 0))],
          ['Cost', dollars(sum(judged, (one) => one.cost_usd ?? 0))],
          ['Provider', (judged.at(-1).providers ?? []).join(', ')],
        ]));
}
