// Blind labelling, one key a pair. The server never sends a verdict.

import { get, post } from '../api.js';
import { toast } from '../dialog.js';
import { fill, h, keepingFocus } from '../dom.js';
import { counted, number, percent } from '../format.js';
import { button, card, chip, decision, empty, figures, heading, message, meter, said } from '../parts.js';

/** A score after each label would give that pair's verdict away. */
const SCORED_EVERY = 5;
const PATHS = { promotion: 'Promotions’ pairs judged', confirm: 'Confirmations’ pairs judged' };
const CHOICES = [
  { key: 's', label: 'S', name: 'Confirms' },
  { key: 'c', label: 'C', name: 'Contradicts' },
  { key: 'u', label: 'U', name: 'Unrelated' },
  { key: '?', label: '?', name: 'Cannot tell' },
];

export const label = {
  tab: 'label',
  follows: ['revision'],
  open() {
    const desk = h('div', { id: 'desk' });
    const progress = h('aside', { id: 'progress' });
    const root = h('div', heading('Label', 'Say how each message bears on its fact. The judge’s verdict stays hidden.'), h('.columns', desk, progress));
    const given = new Map();
    /** The labels that the log holds. Those in `given` may be ahead of them. */
    const saved = new Map();
    let scoredOn = null;
    let acts = 0;
    let fresh = 0;
    let pairs = [];
    let at = 0;
    let unsaved = 0;
    // Labels are saved in the order in which they were given, while the next pair is already shown.
    let saving = Promise.resolve();

    const show = () => keepingFocus(desk, () => fill(desk,
      at < pairs.length ? question(pairs[at], given.get(pairs[at].id), choose) : finished(given.size),
      pairs.length > 0 && h('.pager',
        button([h('kbd', 'B'), 'Back'], () => goTo(at - 1), 'quiet', { id: 'back', disabled: at === 0 }),
        h('span.faint', { role: 'status' }, `${at < pairs.length ? `Pair ${at + 1} of ${number(pairs.length)}` : 'Done'}${unsaved ? ' · saving…' : given.size ? ' · saved' : ''}`)),
      given.size > 0 && labelled(pairs, given, goTo)));

    function choose(choice) {
      if (at < pairs.length) {
        const pair = pairs[at];
        // A score that still counted a corrected label would mislead.
        const corrected = given.has(pair.id) && given.get(pair.id) !== choice.label;
        const due = !given.has(pair.id) && ++fresh % SCORED_EVERY === 0;
        given.set(pair.id, choice.label);
        at = nextOpen(at + 1);
        const scored = corrected || due || at === pairs.length;
        unsaved++;
        acts++;
        saving = saving.then(() => save(pair, choice.label, scored));
        show();
      }
    }

    function nextOpen(from) {
      const found = pairs.findIndex((pair, index) => index >= from && (given.get(pair.id) ?? '?') === '?');
      return found < 0 ? pairs.length : found;
    }

    async function save(pair, letter, scored) {
      try {
        await post('label', { id: pair.id, label: letter });
        saved.set(pair.id, letter);
      } catch (error) {
        if (saved.has(pair.id)) {
          given.set(pair.id, saved.get(pair.id));
        } else {
          given.delete(pair.id);
        }
        at = Math.min(at, pairs.indexOf(pair));
        toast(`That label was not saved. ${error.message}`, 'bad');
      }
      if (scored) {
        await get('sample').then(({ score }) => fill(progress, score && readiness(score)), (error) => toast(error.message, 'bad'));
      }
      unsaved--;
      acts++;
      show();
    }

    /** Takes the labels of the log, which another tab may have given. It says whether the score is due. */
    function follow(sample) {
      const news = sample.labelled.filter((pair) => saved.get(pair.id) !== pair.label);
      const corrected = news.some((pair) => saved.has(pair.id));
      const rounds = Math.floor(fresh / SCORED_EVERY);
      fresh += scoredOn === null ? 0 : news.filter((pair) => !saved.has(pair.id)).length;
      for (const pair of news) {
        saved.set(pair.id, pair.label);
        given.set(pair.id, pair.label);
      }
      if (scoredOn === null || news.some((pair) => pair.id === pairs[at]?.id)) {
        at = nextOpen(at);
      }
      return corrected || Math.floor(fresh / SCORED_EVERY) > rounds || (news.length > 0 && nextOpen(0) === pairs.length);
    }

    function goTo(index) {
      at = Math.max(0, index);
      show();
      window.scrollTo(0, 0);
    }

    return {
      async draw(pulse) {
        let sample;
        // An answer that set out before a label was saved would take that label back.
        for (let before = null; before !== acts; ) {
          await saving;
          before = acts;
          sample = await get('sample');
        }
        if (sample.note) {
          return empty('Nothing to label yet', sample.note);
        }
        // A night's new pairs go to the end, so that the one on the screen stays.
        const settled = sample.labelled.filter((pair) => pair.label !== '?');
        pairs = [...new Map([...pairs, ...settled, ...sample.pairs].map((pair) => [pair.id, pair])).values()];
        if (follow(sample) || scoredOn !== pulse.night) {
          fill(progress, readiness(sample.score));
        }
        scoredOn = pulse.night;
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
        if (choice) {
          choose(choice);
        } else {
          goTo(at - 1);
        }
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
      decision([h('kbd', choice.label), choice.name], () => choose(choice), '', { 'aria-keyshortcuts': choice.key, 'aria-pressed': String(choice.label === chosen) }))));

const labelled = (pairs, given, goTo) =>
  h('details.labelled', { id: 'labelled' }, h('summary', { id: 'unfold-labelled' }, `Correct one of ${counted(given.size, 'label')}`),
    h('ul.items', pairs.map((pair, index) => given.has(pair.id) && h('li',
      h('p', said(pair.fact), h('span.note', said(pair.message))),
      button(CHOICES.find((choice) => choice.label === given.get(pair.id)).name, () => goTo(index), '', { id: `correct-${pair.id}`, title: 'Label this pair again' }))).toReversed()));

const finished = (count) =>
  h('.card', empty(count ? `${counted(count, 'pair')} labelled` : 'Every judged fact has a label', 'New pairs come as the judge sees more facts.'));

function readiness(score) {
  const gauge = (name, have, lacking) => h('.gauge', h('p', h('span', name), h('span.faint', `${have} of ${have + lacking}`)), meter(have / (have + lacking), lacking ? '' : 'good'));
  const [name, tone] = { ready: ['Ready', 'good'], not_ready: ['Not ready', 'bad'], continue: ['Continue', 'wary'] }[score.verdict];
  return card(['Towards veto mode', chip(name, tone)],
    h('p', message(advice(score))),
    gauge('Vetoes checked', score.vetoes, score.vetoes_needed),
    gauge('True confirmations', score.true_confirmations, score.confirmations_needed),
    figures([
      ['Labels', number(score.labeled)],
      ['Wrong vetoes', `${score.wrong_vetoes} of ${score.vetoes}`],
      ...Object.entries(score.coverage).map(([path, share]) => [PATHS[path], percent(share)]),
    ]),
    h('p.note', `Updated every ${SCORED_EVERY} labels, at the end and after a correction, to keep single verdicts hidden.`));
}

function advice(score) {
  if (score.verdict !== 'continue') {
    return score.verdict === 'ready' ? 'The labels support letting the judge veto. Set `judge.mode` to `veto`.' : 'More than one veto in ten is wrong. Stay in shadow, and try another model.';
  }
  if (score.labels_needed > 0) {
    return `At least ${counted(score.labels_needed, 'more label')} before it can be ready.`;
  }
  return score.covered ? 'A wrong veto would have changed a decision. Stay in shadow.' : 'Too few of the eligible pairs were judged.';
}
