// How the judge fared on a night, for the list of nights and for one night alike.

import { h } from './dom.js';
import { number, sentence } from './format.js';
import { chip, message } from './parts.js';

/** A night on which most pairs were held back is not degraded, yet tells as little. */
export const sawTooFew = (judge) => Boolean(judge?.effective) && 2 * judge.judged < judge.candidates;

export const healthy = (judge) => !judge.degraded && !sawTooFew(judge);

export const coverage = (judge) => `${number(judge.judged ?? 0)} of ${number(judge.candidates ?? 0)}`;

export function judgeChip(judge) {
  const state = judge?.effective ?? 'off';
  if (state !== 'degraded' && sawTooFew(judge)) {
    return chip(judge.judged === 0 ? 'Judged nothing' : 'Judged too few', 'wary');
  }
  return chip(sentence(state), { off: '', degraded: 'bad' }[state] ?? 'good');
}

export const judgeNotices = ({ judge, unjudged }) => [
  judge?.problem && h('p.notice.bad', message(judge.problem)),
  judge?.degraded && h('p.notice.bad', message(`Degraded: ${judge.degraded}. See \`dreamlog doctor\`.`)),
  unjudged.map((why) => h(sawTooFew(judge) ? 'p.notice.wary' : 'p.note', message(why))),
];
