// What can be done to one line where it stands. A line is a fact with its version, or a claim by its place in an entry.

import { closer, show, subject } from './dialog.js';
import { h } from './dom.js';
import { forgetButton } from './forget.js';
import { correctButton } from './objections.js';
import { button, factAddress, idOf } from './parts.js';

export const lineButtons = (line) => [line.sound && correctButton('Correct…', line), forgetButton(line)];

/** For a list, which has no room for a button each. */
export const lineMenu = (line) =>
  button('⋯', () => show(line.fact_id === null ? 'This line of memory' : `Fact #${line.fact_id}`, subject(line.content),
    h('.menu', lineButtons(line), line.fact_id !== null && h('a.button', { href: factAddress(line.fact_id) }, 'Why is it believed?')),
    h('.actions', closer('Close'))), 'quiet.dots', { id: `menu-${idOf(line)}`, 'aria-label': 'Act on this line', title: 'Correct, remember, move or forget' });
