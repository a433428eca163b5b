// Setting a reading right, as in the chat: it still holds, it has changed, or a message was misread.

import { closer, oneLine, order, perform, show, subject } from './dialog.js';
import { h } from './dom.js';
import { button, decision, idOf, marked, named, quote } from './parts.js';

export const holdsButton = (item) =>
  decision('It still holds', (event) => perform(event.currentTarget, () => order('holds', named(item))), '', { id: `holds-${idOf(item)}` });

export const correctButton = (text, item) =>
  decision(text, () => show('What holds instead?', subject(item.content),
    oneLine({ label: 'One claim, in your words', value: item.content, verb: 'Correct it' },
      (wording) => order('correct', { ...named(item), text: wording }))), '', { id: `correct-${idOf(item)}` });

export const misreadButton = (item, mention) =>
  button('Misread?', () => show('Was this message misread?', subject(item.content), quote(mention.day, marked(mention.pieces, '[not quoted]')),
    h('p.faint', 'It will count neither for this nor against it. You can undo that under Memory.'),
    h('.actions', closer('Cancel'), decision('It was misread', (event) => perform(event.currentTarget,
      () => order('misread', { ...named(item), message_id: mention.message_id })), 'primary'))), 'inline', { id: `misread-${idOf(item)}-${mention.message_id}` });

export const denials = (item) =>
  h('.bad.denials', item.evidence.map((one) => quote(one.day, h('span', marked(one.pieces, '[not quoted]'), ' ', misreadButton(item, one)))));
