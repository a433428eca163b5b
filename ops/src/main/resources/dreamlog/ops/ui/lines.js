// What can be done to one line where it stands. A line is a fact with its version, or a claim by its place in an entry.

import { closer, oneLine, order, perform, show, subject } from './dialog.js';
import { h } from './dom.js';
import { forgetButton } from './forget.js';
import { correctButton } from './objections.js';
import { button, decision, factAddress, idOf, named } from './parts.js';

export const rememberButton = (fact) =>
  decision('Remember', (event) => perform(event.currentTarget, () => order('remember', named(fact))), '', { id: `remember-${fact.fact_id}`, title: 'Put it into the agent’s memory' });

export const rememberWordsButton = () =>
  button('Remember…', () => show('What should the agent know?',
    oneLine({ label: 'One claim, in your words', verb: 'Remember it' }, (text) => order('remember', { text }))), '', { id: 'remember-words' });

export const moveButton = (line) =>
  button('Move out…', () => show('Move this out of memory?', subject(line.item),
    h('p.faint', 'All of this leaves the file and frees its room. Dreamlog keeps it for the brief and recall, where those are on. You can undo that under Memory.'),
    h('.actions', closer('Cancel'), decision('Move it', (event) => perform(event.currentTarget, () => order('move', named(line))), 'primary'))), '', { id: `move-${idOf(line)}` });

export const lineButtons = (line) => [
  line.sound && correctButton('Correct…', line),
  line.sound && (line.item ? moveButton(line) : rememberButton(line)),
  forgetButton(line),
];

/** For a list, which has no room for a button each. */
export const lineMenu = (line) =>
  button('⋯', () => show(line.fact_id === null ? 'This line of memory' : `Fact #${line.fact_id}`, subject(line.content),
    h('.menu', lineButtons(line), line.fact_id !== null && h('a.button', { href: factAddress(line.fact_id) }, 'Why is it believed?')),
    h('.actions', closer('Close'))), 'quiet.dots', { id: `menu-${idOf(line)}`, 'aria-label': 'Act on this line', title: 'Correct, remember, move or forget' });
