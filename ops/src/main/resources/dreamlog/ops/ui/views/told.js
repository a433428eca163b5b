// What the agent of one chat is told beside its memory files: the brief, and what a message would recall.

import { post } from '../api.js';
import { fill, h, keepingFocus } from '../dom.js';
import { counted, number } from '../format.js';
import { lineMenu, rememberWordsButton } from '../lines.js';
import { empty, heading, meter, none, said, trouble } from '../parts.js';
import { setAddress } from '../place.js';

const TYPING_MS = 250;

// It survives a visit to a fact. It is never put in the address, which the browser's history would keep.
let typed = '';

export function forgetMessage() {
  typed = '';
}

export const told = {
  tab: 'told',
  follows: ['revision', 'files'],
  open(_, options) {
    let request = { chat: options.chat ?? '', message: typed };
    let asking = false;
    let timer;
    const chats = h('div');
    const brief = h('section.card.told', { id: 'brief' });
    const recalled = h('div', { id: 'recalled', 'aria-live': 'polite' });
    const input = h('textarea', {
      id: 'message', rows: 2, maxlength: 1500, autocomplete: 'off', spellcheck: 'false', placeholder: 'What shall we cook tonight?', 'aria-keyshortcuts': '/',
      oninput() {
        typed = input.value;
        clearTimeout(timer);
        timer = setTimeout(() => change({ message: typed }), TYPING_MS);
      },
    }, typed);
    const both = h('.columns.halves.telling', brief, h('section.card.told', h('h2', 'Recall'), h('label.field', 'If a new session began with this message', input), recalled));
    const body = h('div');
    const root = h('div', heading('What the agent is told', 'Beside its memory files, each chat gets a brief, and whatever bears on a message.', rememberWordsButton()), chats, body);

    function show(found) {
      fill(chats, found.enabled && h('.controls', h('label.field.chat', 'Chat', h('select', { id: 'chat', onchange: choose },
        found.chats.map(({ id, name }) => h('option', { value: id, selected: id === found.chat }, name))))));
      if (!found.enabled) {
        fill(body, empty('Recall is off', 'The agent sees its memory files and nothing else. `dreamlog install --recall on` gives each chat a brief.'));
        return;
      }
      fill(brief, h('h2', 'The brief'), block(found.brief, 'Given once a session', 'Nothing: all that this chat may see is in memory, or is left to recall.'));
      fill(recalled, found.asked && block(found.recalled, 'Added to that turn', 'Nothing beyond the brief bears on it, so nothing is added.'));
      if (body.firstChild !== both) {
        fill(body, both);
      }
    }

    function choose({ target }) {
      setAddress('told', { chat: target.value || null });
      change({ chat: target.value });
    }

    /** One request at a time: each runs the plugin's own code. */
    async function change(changes) {
      request = { ...request, ...changes };
      if (asking) {
        return;
      }
      asking = true;
      root.ariaBusy = 'true';
      for (let asked = null; asked !== request; ) {
        asked = request;
        await post('told', asked).then((found) => asked === request && keepingFocus(root, () => show(found)), (error) => fill(body, trouble(error.message)));
      }
      root.ariaBusy = 'false';
      asking = false;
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

function block({ tokens, budget, header, groups }, when, nothing) {
  if (budget === 0) {
    return none('Its budget is 0, which turns it off.');
  }
  return [
    h('.gauge', h('p.faint', h('span', when), h('span', `${number(tokens)} of ${counted(budget, 'token')}`)), meter(tokens / budget)),
    groups.length === 0 ? none(nothing) : h('p.note.verbatim', header),
    groups.map((group) => h('div', h('h3.verbatim', said(group.heading)), h('ul.lines', group.lines.map(line)))),
  ];
}

const line = (one) =>
  h('li', h('p', h('span.verbatim', said(one.claim), one.notes && h('bdi.faint', one.notes)), one.words.length > 0 && h('span.note.by', 'Recalled by ', one.words.map((word) => [h('mark', word), ' ']))),
    one.fact && lineMenu(one.fact));
