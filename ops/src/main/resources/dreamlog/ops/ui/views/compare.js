// The same nights decided two ways: shadow against veto, the reader against the rules, or the record against another score threshold.

import { get } from '../api.js';
import { fill, h, keepingFocus } from '../dom.js';
import { SECTIONS, counted, date, figure, number, percent, score, shortDate } from '../format.js';
import { button, chip, empty, factLink, heading, message, none, quote, said, section, trouble, waiting } from '../parts.js';
import { setAddress } from '../place.js';
import { noNightYet } from './nights.js';

const USUAL_NIGHTS = 30;
const MOST_SHOWN = 200;

export const compare = {
  tab: 'compare',
  follows: ['night'],
  open([from, to], options) {
    let choice = null;
    let asking = false;
    const results = h('div', { id: 'results' });
    const controls = h('div');
    const root = h('div', heading('Compare', 'The same nights, decided two ways. Nothing here changes the record.'), controls, results);

    /** One request at a time: each redoes every night of the range. */
    async function load() {
      if (asking) {
        return;
      }
      asking = true;
      for (let asked = null; asked !== choice; ) {
        asked = choice;
        fill(results, waiting('Deciding the nights again…'));
        fill(results, await compared(asked).catch((error) => trouble(error.message)));
      }
      asking = false;
    }

    return {
      async draw() {
        const nights = await get('nights');
        if (nights.length === 0) {
          return noNightYet();
        }
        const change = (changes) => {
          choice = { ...choice, ...changes };
          setAddress(`compare/${choice.from}/${choice.to}`, { min_score: choice.whatIf && choice.minScore, reader: choice.reader });
          keepingFocus(controls, () => fill(controls, form(nights, choice, change)));
          load();
        };
        const last = nights.at(-1);
        change(choice ?? {
          from: Number(from ?? nights[Math.max(0, nights.length - USUAL_NIGHTS)].night), to: Number(to ?? last.night),
          whatIf: 'min_score' in options,
          reader: 'reader' in options,
          minScore: Number(options.min_score ?? last.min_score),
        });
        return root;
      },
    };
  },
};

async function compared(choice) {
  const range = { from: choice.from, to: choice.to };
  return choice.reader
    ? againstRules(await get('reader-comparison', { night: choice.to }))
    : outcome(await get('comparison', choice.whatIf ? { ...range, min_score: choice.minScore } : range), choice);
}

function form(nights, choice, change) {
  const mode = (text, id, whatIf, reader) => button(text, () => change({ whatIf, reader }), '', { id, 'aria-pressed': String(choice.whatIf === whatIf && choice.reader === reader) });
  const end = (text, id, moved) => h('label.field', text,
    h('select', { id, onchange: (event) => change(moved(Number(event.target.value))) },
      nights.map((night) => h('option', { value: night.night, selected: night.night === choice[id] }, `${night.night} · ${date(night.date)}`))));
  const readout = h('strong', figure(choice.minScore));
  return [
    h('.filters', { role: 'group', 'aria-label': 'What to compare' },
      mode('Shadow against veto', 'shadow', false, false), mode('Reader against rules', 'against-rules', false, true), mode('What if', 'what-if', true, false)),
    h('.controls',
      !choice.reader && end('From night', 'from', (from) => ({ from, to: Math.max(from, choice.to) })),
      end(choice.reader ? 'As of night' : 'To night', 'to', (to) => ({ to, from: Math.min(to, choice.from) })),
      choice.whatIf && h('label.field.wide', h('span', 'Score threshold ', readout, ` (last night: ${figure(nights.at(-1).min_score)})`),
        h('input', {
          id: 'threshold', type: 'range', min: 0, max: 1, step: 0.01, value: choice.minScore,
          oninput: (event) => fill(readout, figure(Number(event.target.value))),
          onchange: (event) => change({ minScore: Number(event.target.value) }),
        }))),
  ];
}

function outcome(found, choice) {
  if (!choice.whatIf && !found.judged) {
    return empty('The judge was off', 'Set `judge.mode` to `shadow` for a few weeks. It then records what it would veto, and changes nothing.');
  }
  const sides = choice.whatIf ? ['As recorded', `With ${figure(choice.minScore)}`] : ['Shadow', 'Veto'];
  const advice = found.advice && h(`p.notice.${found.unjudged_pairs > found.judged_pairs ? 'wary' : ''}`, message(found.advice));
  if (!choice.whatIf && found.judged_pairs === 0) {
    return [advice, unjudged(found)];
  }
  const cut = (items) => items.length > MOST_SHOWN && none(`These are the first ${MOST_SHOWN}. Narrow the range, or run \`dreamlog diff\`.`);
  return [
    advice,
    section('Decisions that differ', found.changes.length, found.changes.length === 0
      ? none(`Both ways give the same decisions on ${found.nights === 1 ? 'this night' : `these ${found.nights} nights`}.${choice.whatIf ? ' Move the threshold to see what would change.' : ''}`)
      : h('table.sides', h('thead', h('tr', h('th', 'Fact'), sides.map((side) => h('th', side)))), h('tbody', found.changes.slice(0, MOST_SHOWN).map(change))),
      cut(found.changes)),
    !choice.whatIf && section('Vetoed pairs', found.vetoes.length,
      found.vetoes.length === 0 ? none(`The judge vetoed none of the ${counted(found.judged_pairs, 'pair')} that it saw.`) : h('ul.items', found.vetoes.slice(0, MOST_SHOWN).map(veto)),
      cut(found.vetoes)),
    !choice.whatIf && unjudged(found),
  ];
}

const READINGS = { confirms: ['Confirms', 'good'], contradicts: ['Contradicts', 'bad'], nothing: ['Sees nothing', ''] };

function againstRules(found) {
  if (found.messages_read === 0) {
    return empty('The reader had read nothing', 'Set `reader.mode` to `shadow`. It then records what it reads, and changes no decision.');
  }
  const table = (id, title, items, about, way) => items.length > 0 && section(title, items.length,
    h('table.sides', { id }, h('thead', h('tr', h('th', 'Fact'), h('th', 'Reader'), h('th', 'Rules'))),
      h('tbody', items.slice(0, MOST_SHOWN).map((item) => h('tr', h('td', factLink(item.fact_id, said(item.content)), about(item)), h('td', way(item, 'reader')), h('td', way(item, 'rules')))))),
    items.length > MOST_SHOWN && none(`These are the first ${MOST_SHOWN}. \`dreamlog diff --reader\` lists all.`));
  return [
    h('p.notice', `On the ${counted(found.messages_read, 'message')} that it had read, the reader agrees with the rules on ${counted(found.agreed, 'pair')} and differs on ${number(found.differences.length)}.`,
      found.unread > 0 && ` It had yet to read ${counted(found.unread, 'message')}, whose days only the rules count here.`),
    table('read-differently', 'Read differently', found.differences, (pair) => quote(pair.day, said(pair.text)), (pair, way) => chip(...READINGS[pair[way]])),
    table('days', 'Days that differ', found.facts, (fact) => fact.learned && h('p.note', 'Learned by the reader'), (fact, way) => counted(fact[`days_${way}`], 'day')),
  ];
}

const unjudged = (found) =>
  found.unjudged_pairs > 0 && section('Pairs that were never judged', found.unjudged_pairs,
    h('ul.items', { id: 'unjudged' }, found.unjudged.map((pair) => h('li', factLink(pair.fact_id, said(pair.fact)), quote(pair.day, said(pair.quote))))),
    found.unjudged_pairs > found.unjudged.length && none(`These are the first ${found.unjudged.length}. \`dreamlog diff --json\` names all.`));

const change = (moved) =>
  h('tr',
    h('td', factLink(moved.fact_id, said(moved.content), moved.night), h('p.note', h('a', { href: `#/nights/${moved.night}` }, `Night ${moved.night}`), ` · ${shortDate(moved.date)}`)),
    side(moved.section, moved.before, moved.counts_before),
    side(moved.section, moved.after, moved.counts_after));

const side = (key, listed, counts) =>
  h('td', listed ? chip(SECTIONS[key], 'accent') : h('span.chip.absent', h('span.unseen', 'Not: '), h('s', SECTIONS[key])),
    counts && h('p.note', `Score ${score(counts.score)} · ${counted(counts.ref_days, 'day')}`));

const veto = (pair) =>
  h('li', factLink(pair.fact_id, said(pair.fact), pair.night), quote(pair.day, said(pair.quote)),
    h('p.note', `${pair.provider} reads it as “${pair.verdict}”, with ${percent(pair.confidence)} confidence`));
