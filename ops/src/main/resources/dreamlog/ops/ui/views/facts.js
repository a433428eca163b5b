// The facts, searched and paged by the server so that the page never holds more than fifty.

import { get } from '../api.js';
import { proposalChip } from '../changes.js';
import { fill, h, keepingFocus } from '../dom.js';
import { forgetPhraseButton } from '../forget.js';
import { counted, number, score, words } from '../format.js';
import { lineMenu, rememberWordsButton } from '../lines.js';
import { button, chip, empty, factAddress, heading, meter, privateChip, ref, said, trouble } from '../parts.js';
import { setAddress } from '../place.js';

const FILTERS = { all: 'All', confirmed: 'Confirmed', contradicted: 'Contradicted', in_memory: 'In memory', past: 'Ended or merged' };
const KINDS = { fact: 'Facts', rule: 'Rules', event: 'Events' };
const SOURCES = { learned: 'Learned', store: 'Fact store', imported: 'Imported' };
const STANDINGS = [
  ['rejected', 'Rejected', 'bad'],
  ['unsafe', 'Quarantined', 'bad'],
  ['contradicted', 'Contradicted', 'bad'],
  ['expired', 'Expired', ''],
  ['in_memory', 'In memory', 'accent'],
  ['staged', 'Awaits approval', 'accent'],
  ['resting', 'Offered', 'accent'],
  ['passing', 'Temporary', ''],
  ['inferred', 'Inferred', 'wary'],
];

// It survives a visit to a fact. It is never put in the address, which the browser's history would keep.
let query = '';

export function forgetSearch() {
  query = '';
}

export function standingChip({ status, rejected, obstacles, learned, addition, in_memory: inMemory }) {
  if (status !== 'live') {
    return chip(words(status));
  }
  if (rejected) {
    return chip('Rejected', 'bad');
  }
  if (!obstacles && !inMemory) {
    return chip(learned ? 'Learned, not weighed' : 'New since last night');
  }
  const standing = STANDINGS.find(([code]) => obstacles?.includes(code) || (inMemory && code === 'in_memory'));
  if (addition && addition.status !== 'applied' && standing?.[2] !== 'bad') {
    return addition.proposal && proposalChip(addition);
  }
  if (addition && !standing) {
    return chip('In memory, reworded', 'accent');
  }
  return standing ? chip(standing[1], standing[2]) : obstacles.length === 0 && chip('Passes every gate', 'good');
}

export const facts = {
  tab: 'facts',
  follows: ['revision'],
  open(_, options) {
    let search = { query, filter: options.filter in FILTERS ? options.filter : 'all', page: Number(options.page) || 0,
      person: options.person ?? '', kind: options.kind ?? '', source: options.source ?? '' };
    const results = h('div', { id: 'results' });
    const input = h('input.search', {
      id: 'search', type: 'search', value: search.query, placeholder: 'Search by words or id', 'aria-label': 'Search the facts', 'aria-keyshortcuts': '/',
      autocomplete: 'off', spellcheck: 'false', maxlength: 200,
      oninput: () => change({ query: input.value, page: 0 }),
    });
    const root = h('div', heading('Facts', 'What is stored or learned, as it stands now.', rememberWordsButton(), forgetPhraseButton()), input, results);
    let asking = false;

    /** One request at a time, however fast the person types. */
    async function load() {
      if (asking) {
        return;
      }
      asking = true;
      results.ariaBusy = 'true';
      for (let asked = null; asked !== search; ) {
        asked = search;
        const content = await get('facts', asked).then((found) => list(found, asked, change), (error) => trouble(error.message));
        keepingFocus(results, () => fill(results, content));
      }
      results.ariaBusy = 'false';
      asking = false;
    }

    function change(changes) {
      search = { ...search, ...changes };
      query = search.query;
      setAddress('facts', { filter: search.filter !== 'all' && search.filter, page: search.page || null,
        person: search.person || null, kind: search.kind || null, source: search.source || null });
      return load();
    }

    return {
      draw: () => change({}).then(() => root),
      onKey({ key }) {
        if (key === '/') {
          input.focus();
        }
        return key === '/';
      },
    };
  },
};

function list(found, search, change) {
  const first = found.page * found.page_size;
  const turn = (text, page, possible) => button(text, () => change({ page }).then(() => window.scrollTo(0, 0)), '', { disabled: !possible });
  const facet = (name, title, choices) => h('label.field', title,
    h('select', { id: name, onchange: (event) => change({ [name]: event.target.value, page: 0 }) },
      [['', 'Any'], ...choices].map(([value, text]) => h('option', { value, selected: value === search[name] }, text))));
  return [
    h('.facets', facet('person', 'Person', Object.entries(found.choices.person)), facet('kind', 'Kind', Object.entries(KINDS)),
      facet('source', 'Source', found.choices.source.map((source) => [source, SOURCES[source] ?? source]))),
    h('.filters', { role: 'group', 'aria-label': 'Show' }, Object.entries(FILTERS).map(([filter, name]) =>
      button([name, h('span.tally', number(found.counts[filter]))], () => change({ filter, page: 0 }), '',
        { id: `filter-${filter}`, 'aria-pressed': String(filter === search.filter) }))),
    found.total === 0 ? nothing(found) : h('ol.rows', found.facts.map((fact) => row(fact, found.min_score))),
    found.total > found.page_size && h('.pager',
      turn('← Previous', found.page - 1, first > 0),
      h('span.faint', `${number(first + 1)}–${number(first + found.facts.length)} of ${number(found.total)}`),
      turn('Next →', found.page + 1, first + found.page_size < found.total)),
  ];
}

function nothing(found) {
  if (query.trim()) {
    return empty('No fact matches', 'A fact must hold every word that you type. Three letters of a word’s beginning are enough. Try fewer words, or another filter.');
  }
  return found.choices.source.length === 0
    ? empty('No facts yet', 'They appear once the agent has stored some and a night, or `dreamlog tail`, has read them.')
    : empty('None of this kind', 'Choose another filter to see more.');
}

const row = (fact, minScore) =>
  h('li.acted', h('a.listed', { href: factAddress(fact.fact_id) },
    h('span.fact', ref(fact.fact_id), said(fact.content)),
    h('span.chips', privateChip(fact), fact.weight === 3 && chip('Vital', 'wary'), fact.kind !== 'fact' && chip(words(fact.kind)),
      standingChip({ ...fact, obstacles: fact.score === null ? null : fact.obstacles })),
    h('span.days', fact.days > 0 && `Said on ${counted(fact.days, 'day')}`),
    h('span.scored', fact.score !== null && [meter(fact.score, fact.score >= minScore ? '' : 'low', minScore), score(fact.score)])),
    lineMenu({ ...fact, sound: fact.status === 'live' && !fact.rejected && !fact.obstacles.includes('unsafe') }));
