// Blind labelling, one key a pair. The server never sends a verdict.

import { toast } from '../actions.js';
import { get, post } from '../api.js';
import { fill, h, keepingFocus } from '../dom.js';
import { counted, number, percent } from '../format.js';
import { button, card, chip, empty, figures, heading, meter, said } from '../parts.js';

/** A score after each label would give that pair's verdict away. */
const SCORED_EVERY = 5;
const CHOICES = [
  { key: 's', label: 'S', name: 'Confirms' },
  { key: 'c', label: 'C', name: 'Contradicts' },
  { key: 'u', label: 'U', name: 'Unrelated' },
  { key: '?', label: '?', name: 'Cannot tell' },
];

export const label = {
  tab: 'label',
  follows: 'night',
  open() {
    const desk = h('div', { id: 'desk' });
    const progress = h('aside', { id: 'progress' });
    const root = h('div', heading('Label', 'Say how each message bears on its fact. The judge’s verdict stays hidden.'), h('.columns', desk, progress));
    const given = new Map();
    let pairs = [];
    let at = 0;
    let unsaved = 0;
    // Labels are saved in the order in which they were given, while the next pair is already shown.
    let saving = Promise.resolve();

    const show = () => keepingFocus(desk, () => fill(desk,
      at < pairs.length ? question(pairs[at], given.get(pairs[at].id), choose) : finished(given.size),
      pairs.length > 0 && h('.pager',
        button([h('kbd', 'B'), 'Back'], goBack, 'quiet', { disabled: at === 0 }),
        h('span.faint', { role: 'status' }, `${at < pairs.length ? `Pair ${at + 1} of ${number(pairs.length)}` : 'Done'}${unsaved ? ' · saving…' : given.size ? ' · saved' : ''}`))));

    function choose(choice) {
      if (at < pairs.length) {
        const pair = pairs[at++];
        const scored = !given.has(pair.id) && (given.size + 1) % SCORED_EVERY === 0 || at === pairs.length;
        given.set(pair.id, choice.label);
        unsaved++;
        saving = saving.then(() => save(pair, choice.label, scored));
        show();
      }
    }

    async function save(pair, letter, scored) {
      try {
        await post('label', { id: pair.id, label: letter });
      } catch (error) {
        given.delete(pair.id);
        at = Math.min(at, pairs.indexOf(pair));
        toast(`That label was not saved. ${error.message}`, 'bad');
      }
      if (scored) {
        await get('sample').then(({ score }) => fill(progress, score && readiness(score)), (error) => toast(error.message, 'bad'));
      }
      unsaved--;
      show();
    }

    function goBack() {
      at = Math.max(0, at - 1);
      show();
    }

    return {
      async draw() {
        const sample = await get('sample');
        if (sample.note) {
          return empty('Nothing to label yet', sample.note);
        }
        // A night's new pairs go to the end, so that the one on the screen stays.
        const known = new Set(pairs.map(({ id }) => id));
        pairs = [...pairs, ...sample.pairs.filter(({ id }) => !known.has(id))];
        fill(progress, readiness(sample.score));
        show();
        return root;
      },
      onKey(event) {
        // By its place too, for a keyboard without Latin letters.
        const key = /^[\x20-\x7e]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace('Key', '').toLowerCase();
        const choice = CHOICES.find((one) => one.key === key);
        if (event.repeat || !(choice || key === 'b')) {
          return false;
        }
        choice ? choose(choice) : goBack();
        return true;
      },
    };
  },
};

const question = (pair, chosen, choose) =>
  h('article.card.trial', { 'aria-live': 'polite' },
    h('span.caption', 'Fact'), h('p', { id: 'pair-fact' }, said(pair.fact)),
    h('span.caption', 'Message'), h('p', said(pair.message)),
    h('.choices', CHOICES.map((choice) =>
      button([h('kbd', choice.label), choice.name], () => choose(choice), '', { 'aria-keyshortcuts': choice.key, 'aria-pressed': String(choice.label === chosen) }))));

const finished = (labelled) =>
  h('.card', empty(labelled ? `${counted(labelled, 'pair')} labelled` : 'Every judged fact has a label', 'New pairs come as the judge sees more facts.'));

function readiness(score) {
  const gauge = (name, have, lacking) => h('.gauge', h('p', h('span', name), h('span.faint', `${have} of ${have + lacking}`)), meter(have / (have + lacking), lacking ? '' : 'good'));
  const [name, tone] = { ready: ['Ready', 'good'], not_ready: ['Not ready', 'bad'], continue: ['Continue', 'wary'] }[score.verdict];
  return card(['Towards veto mode', chip(name, tone)],
    h('p', advice(score)),
    gauge('Vetoes checked', score.vetoes, score.vetoes_needed),
    gauge('True confirmations', score.true_confirmations, score.confirmations_needed),
    figures([
      ['Labels', number(score.labeled)],
      ['Wrong vetoes', `${score.wrong_vetoes} of ${score.vetoes}`],
      ...Object.entries(score.coverage).map(([path, share]) => [`Coverage, ${path}`, percent(share)]),
    ]),
    h('p.note', `Updated every ${SCORED_EVERY} labels and at the end, to keep single verdicts hidden.`));
}

function advice(score) {
  if (score.verdict !== 'continue') {
    return score.verdict === 'ready' ? 'The labels support setting judge.mode to veto.' : 'More than one veto in ten is wrong. Stay in shadow, and try another model.';
  }
  if (score.labels_needed > 0) {
    return `At least ${counted(score.labels_needed, 'more label')} before it can be ready.`;
  }
  return score.covered ? 'A wrong veto would have changed a decision. Stay in shadow.' : 'Too few of the eligible pairs were judged.';
}
