// One fact: its timeline, its near misses, its score, and what it lacks.

import { factButtons } from '../actions.js';
import { get } from '../api.js';
import { course, weight, where } from '../course.js';
import { h } from '../dom.js';
import { SECTIONS, counted, date, dayIn, figure, score, sentence, words } from '../format.js';
import { moveButton, rememberButton } from '../lines.js';
import { correctButton, holdsButton, misreadButton } from '../objections.js';
import { back, card, chip, empty, factAddress, later, marked, message, meter, none, privateChip, quote, said, section } from '../parts.js';
import { lastAddress } from '../place.js';
import { standingChip } from './facts.js';

/** A longer text is no headline. */
const HEADLINE = 120;
const ORIGINS = { said: 'a person said it', inferred: 'the agent inferred it', confirmed: 'a person confirmed it' };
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
  follows: ['revision'],
  open: ([id, typedNight]) => ({
    async draw(pulse) {
      const night = Number(typedNight ?? pulse.night);
      const found = await get('fact', { fact: id, night });
      const way = typedNight ? back(`#/nights/${night}`, `Night ${night}`) : back(lastAddress('facts'), 'All facts');
      if (found.status === 'forgotten') {
        return h('div', way, empty(`Fact #${found.fact_id} is forgotten`, 'Its text is erased from all of Dreamlog’s files. Only ids, times and counts remain.'));
      }
      // Evidence and score belong to one text, and are never shown under another.
      const why = found.changed_since && !typedNight ? undefined : found.why;
      const formerText = why && found.changed_since;
      const past = why && (night !== pulse.night || formerText);
      return h('div', way,
        h('header.heading',
          h('div', statement(formerText ? why.content : found.content, found.fact_id),
            h('p.lead.chips', !formerText && privateChip(found),
              found.in_shadow ? chip('Learned in shadow', 'accent')
                : standingChip({ ...(past ? { status: 'live' } : { ...found, addition: why?.addition }), obstacles: (!past && found.obstacles) || why?.missing.map(({ gate }) => gate) }),
              [`Fact #${found.fact_id}`, ...(found.course.source === 'imported' ? ['imported'] : []), ...(found.learned ? ['kept by Dreamlog, in no store'] : []), ...(why ? particulars(why) : [])].join(' · '))),
          !formerText && h('.actions', !past && answerable(found) && [
            found.obstacles?.includes('contradicted') && holdsButton(found), correctButton('Correct…', found),
            found.item ? moveButton(found) : rememberButton(found),
          ], factButtons(found))),
        past && h('p.notice', `This is how it stood on night ${night}, ${date(why.date)}. `,
          formerText && ['It now reads: ', said(found.content), ' '], h('a', { href: factAddress(id) }, 'See it now')),
        h('.columns',
          h('div', !past && course(found), why ? explanation(why, past ? null : found) : unexplained(found, night)),
          h('aside', !past && [weight(found.course), where(found)], why && [promotion(why, past ? null : found), scoring(why)])));
    },
  }),
};

const answerable = (found) => found.status === 'live' && !found.rejected && !found.in_shadow && !found.content.startsWith('[hidden');

const statement = (text, id) =>
  text.length <= HEADLINE
    ? h('h1.statement', said(text))
    : [h('h1', `Fact #${id}`), h('details.lengthy', { id: 'whole-text' }, h('summary', { id: 'unfold-text' }, h('span.brief', said(text))))];

const particulars = (why) => [why.origin && !why.origin.startsWith('imported:') && (ORIGINS[why.origin] ?? `its origin is “${why.origin}”`), `trust ${figure(why.trust)}`].filter(Boolean);

const closed = (found) =>
  found.status === 'merged'
    ? ['it was merged into ', found.merged_into ? h('a', { href: factAddress(found.merged_into) }, `fact\u00a0#${found.merged_into}`) : 'another fact', ', which stands for both']
    : found.learned ? 'it was contradicted, outdated or taken back' : 'its store has ended it';

function unexplained(found, night) {
  const earlier = (at, text) => h('.actions.centred', h('a.button', { href: factAddress(found.fact_id, at) }, text));
  if (found.status !== 'live') {
    return card('Promotion', h('p', 'No night promotes it, because ', closed(found), '.'),
      found.last_night > 0 && found.last_night !== night && h('a.more', { href: factAddress(found.fact_id, found.last_night) }, `Its evidence on night ${found.last_night} →`));
  }
  if (found.in_shadow) {
    return empty('It was learned in shadow', 'Nights weigh it only while `reader.mode` is `on`.');
  }
  return found.changed_since
    ? [empty('Its text has changed since the last night', 'What was said of the old text is no evidence for this one. The next night weighs it afresh.'), earlier(night, 'See the old text’s evidence')]
    : empty('No night has weighed it yet', found.rejected ? 'A person has rejected it, so no night will promote it.' : 'Its score and evidence appear after the next night.');
}

/** @param present the fact as it is now; null when an earlier night is being looked at */
const explanation = (why, present) => [
  section('Timeline', 0, timeline(why, present), why.evidence.length === 0 && none('Nobody has spoken of it.')),
  section('Near misses', 0, later(get('near-misses', { fact: why.fact_id, night: why.night }), (misses) => nearMisses(misses.filter((miss) => !isEvidence(miss, why))), 'Reading the messages again…')),
  why.memory.length > 0 && section('Related', 0, h('ul.items.flush', why.memory.map((other) => h('li', said(other.text), h('p.note', other.relation === 'nearest entry' ? 'The nearest entry in memory' : 'Conflicts with this fact'))))),
];

function timeline(why, present) {
  const firstVersion = why.history.find((step) => step.kind === 'version');
  const stored = why.history.map((step) => ({ at: step.at, day: step.at && dayIn(why.timezone, step.at), ...change(step, step === firstVersion) }));
  const heard = why.evidence.map((mention) => ({ at: mention.at, day: mention.day, ...evidence(mention, present) }));
  const steps = [...stored, ...heard].sort((one, other) => (other.at ?? '').localeCompare(one.at ?? ''));
  return h('ol.timeline', steps.map(({ day, tone, title, content, note }) =>
    h(`li.${tone}`, h('time', day ? date(day) : 'Undated'), h('div', h('strong', title), content && h('p', content), note && h('p.note', note)))));
}

function change(step, first) {
  if (step.kind === 'version') {
    return { tone: 'accent', title: first ? 'Stored' : 'Changed', content: said(step.content) };
  }
  return { tone: 'plain', title: step.kind === 'trust' ? `Trust ${figure(step.from)} → ${figure(step.to)}` : `Confirmed in the store by ${step.by}` };
}

function reading(mention) {
  if (mention.misread) {
    return ['plain', 'Misread, as a person has said'];
  }
  if (mention.reading === 'contradicts') {
    return ['bad', 'Contradicted'];
  }
  if (mention.shadow_veto) {
    return ['wary', 'Counted, but the judge would veto it'];
  }
  return mention.counted ? ['good', 'Confirmed'] : ['wary', 'Not counted'];
}

function evidence(mention, present) {
  const [tone, title] = reading(mention);
  return { tone, title, content: marked(mention.pieces, mention.text),
    note: [`${sentence(mention.reason)} · message\u00a0${mention.message_id} `, present && answerable(present) && !mention.misread && misreadButton(present, mention)] };
}

const isEvidence = (miss, why) => why.evidence.some((mention) => mention.message_id === miss.message_id);

const nearMisses = (misses) =>
  misses.length === 0
    ? none('No other message came close.')
    : h('ul.items.flush', { id: 'near-misses' }, [...misses].reverse().map((miss) => h('li', quote(miss.day, [said(miss.quote), h('span.note', sentence(miss.reason))]))));

function promotion(why, present) {
  // Only a fact that is weighed as it stands now has obstacles of its own.
  const now = Boolean(present?.obstacles);
  const only = why.missing.length === 1 && why.missing[0].gate;
  const reason = ({ gate, reason: text }) => (gate === 'low_score' ? `its score is ${score(why.min_score - why.score)} short of the threshold, ${figure(why.min_score)}` : text);
  if (why.addition) {
    const lacks = why.missing.filter(({ gate }) => !['in_memory', 'resting', 'staged'].includes(gate));
    return card('Promotion', h('p', why.addition.sentence), lacks.length > 0 && [h('p.faint', 'Not promoted, because'), h('ul.lacks', lacks.map((gate) => h('li', reason(gate))))],
      why.addition.proposal && h('a.more', { href: '#/memory' }, `${why.addition.proposal} under Memory →`));
  }
  return card('Promotion',
    why.missing.length === 0 || only === 'in_memory'
      ? h('p', now ? (only ? 'It lacks nothing, and is in memory.' : 'It passes every gate.') : only ? 'It lacked nothing, and was in memory already.' : `It passed every gate on night ${why.night}.`)
      : [h('p.faint', now ? 'Not promoted, because' : `Not promoted on night ${why.night}, because`), h('ul.lacks', why.missing.map((gate) => h('li', message(reason(gate)))))],
    present && present.status !== 'live' && h('p.notice', 'Since then ', closed(present), '. No night promotes it any more.'),
    why.sections.length > 0 && h('p.chips', now && h('span.faint', `On night ${why.night}:`), why.sections.map((key) => chip(SECTIONS[key], key === 'contradicted' ? 'bad' : 'accent'))));
}

const scoring = (why) =>
  card('Score',
    h('p.headline', h('strong', score(why.score)), h('span.faint', `needs ${figure(why.min_score)}`)),
    meter(why.score, why.score >= why.min_score ? '' : 'low', why.min_score),
    h('p.faint', `${counted(why.mentions, 'confirmation')} on ${counted(why.ref_days, 'day')}`),
    h('dl.figures', Object.entries(why.signals).map(([signal, value]) =>
      h('div', { title: `weights.${signal}` }, h('dt', SIGNALS[signal] ?? words(signal)), h('dd', score(value), h('span.faint', ` × ${figure(why.weights[signal])}`))))));
