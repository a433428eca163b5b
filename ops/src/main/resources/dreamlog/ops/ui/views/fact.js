// One fact: its timeline, its near misses, its score, and what it lacks.

import { factButtons } from '../actions.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { SECTIONS, counted, date, dayIn, score, sentence, words } from '../format.js';
import { back, card, chip, empty, factAddress, later, marked, meter, none, quote, said, section } from '../parts.js';
import { standingChip } from './facts.js';

const SIGNALS = {
  relevance: 'Trust',
  frequency: 'How often said',
  query_diversity: 'Different days',
  recency: 'Recency',
  consolidation: 'Repetition',
  conceptual_richness: 'Tags',
};

export const fact = {
  tab: 'facts',
  follows: 'revision',
  open: ([id, typedNight]) => ({
    async draw(pulse) {
      const night = Number(typedNight ?? pulse.night);
      const found = await get('fact', { fact: id, night });
      const way = typedNight ? back(`#/nights/${night}`, `Night ${night}`) : back('#/facts', 'All facts');
      if (found.status === 'forgotten') {
        return h('div', way, empty(`Fact #${found.fact_id} is forgotten`, 'Its text is erased from all of Dreamlog’s files. Only ids, times and counts remain.'));
      }
      const { why } = found;
      return h('div', way,
        h('header.heading',
          h('div', h('h1.statement', said(found.content)),
            h('p.lead.chips', standingChip({ ...found, obstacles: why?.missing.map(({ gate }) => gate) }),
              [`Fact #${found.fact_id}`, ...(why ? particulars(why) : [])].join(' · '))),
          h('.actions', factButtons(found))),
        why && night !== pulse.night && h('p.notice', `This is how it stood on night ${night}, ${date(why.date)}. `, h('a', { href: factAddress(id) }, 'See it now')),
        why ? explanation(why) : unexplained(found, night));
    },
  }),
};

const particulars = (why) => [why.origin && `origin: ${why.origin}`, `trust ${score(why.trust)}`].filter(Boolean);

const unexplained = (found, night) =>
  found.status === 'live'
    ? empty('No night has weighed it yet', 'Its score and evidence appear after the next night.')
    : empty(`It is ${found.status}`, `So it took no part in night ${night}. Open it from an earlier night to see its evidence.`);

const explanation = (why) =>
  h('.columns',
    h('div',
      section('Timeline', 0, timeline(why), why.evidence.length === 0 && none('Nobody has spoken of it within the window.')),
      section('Near misses', 0, later(get('near-misses', { fact: why.fact_id, night: why.night }), nearMisses, 'Reading the messages again…')),
      why.memory.length > 0 && section('Related', 0, h('ul.items.flush', why.memory.map((other) => h('li', said(other.text), h('p.note', other.relation === 'nearest entry' ? 'The nearest entry in memory' : 'Conflicts with this fact')))))),
    h('aside', promotion(why), scoring(why)));

function timeline(why) {
  const firstVersion = why.history.find((step) => step.kind === 'version');
  const stored = why.history.map((step) => ({ at: step.at, day: step.at && dayIn(why.timezone, step.at), ...change(step, step === firstVersion) }));
  const heard = why.evidence.map((mention) => ({ at: mention.at, day: mention.day, ...evidence(mention) }));
  const steps = [...stored, ...heard].sort((one, other) => (other.at ?? '').localeCompare(one.at ?? ''));
  return h('ol.timeline', steps.map(({ day, tone, title, content, note }) =>
    h(`li.${tone}`, h('time', day ? date(day) : 'Undated'), h('div', h('strong', title), content && h('p', content), note && h('p.note', note)))));
}

function change(step, first) {
  if (step.kind === 'version') {
    return { tone: 'accent', title: first ? 'Stored' : 'Changed', content: said(step.content) };
  }
  return { tone: 'plain', title: step.kind === 'trust' ? `Trust ${score(step.from)} → ${score(step.to)}` : `Confirmed in the store by ${step.by}` };
}

function evidence(mention) {
  const [tone, title] = mention.reading === 'contradicts' ? ['bad', 'Contradicted'] : mention.counted ? ['good', 'Confirmed'] : ['wary', 'Not counted'];
  return { tone, title, content: marked(mention.pieces, mention.text), note: `${sentence(mention.reason)} · message\u00a0${mention.message_id}` };
}

const nearMisses = (misses) =>
  misses.length === 0
    ? none('No other message came close.')
    : h('ul.items.flush', { id: 'near-misses' }, [...misses].reverse().map((miss) => h('li', quote(miss.day, [said(miss.text), h('span.note', sentence(miss.reason))]))));

function promotion(why) {
  const inMemory = why.missing.length === 1 && why.missing[0].gate === 'in_memory';
  return card('Promotion',
    why.missing.length === 0 || inMemory
      ? h('p', inMemory ? 'It lacks nothing, and is in memory already.' : 'It passes every gate.')
      : [h('p.faint', 'Held back, because'), h('ul.lacks', why.missing.map(({ gate, reason }) =>
          h('li', gate === 'low_score' ? `its score is ${(why.min_score - why.score).toFixed(3)} short of ${why.min_score}` : reason)))],
    why.sections.length > 0 && h('p.chips', why.sections.map((key) => chip(SECTIONS[key], key === 'contradicted' ? 'bad' : 'accent'))));
}

const scoring = (why) =>
  card('Score',
    h('p.headline', h('strong', score(why.score)), h('span.faint', `needs ${why.min_score}`)),
    meter(why.score, why.score >= why.min_score ? '' : 'low', why.min_score),
    h('p.faint', `${counted(why.mentions, 'confirmation')} on ${counted(why.ref_days, 'day')}`),
    h('dl.figures', Object.entries(why.signals).map(([signal, value]) =>
      h('div', { title: `weights.${signal}` }, h('dt', SIGNALS[signal] ?? words(signal)), h('dd', score(value), h('span.faint', ` × ${score(why.weights[signal])}`))))));
