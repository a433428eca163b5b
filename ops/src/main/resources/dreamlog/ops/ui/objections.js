// Setting a reading right, as in the chat: it still holds, it has changed, or a message was misread.

import { post } from './api.js';
import { closer, dialog, oneLine, perform, show, subject, toast } from './dialog.js';
import { h } from './dom.js';
import { button, decision, marked, quote } from './parts.js';

/** A fact with its version, or a claim by its place in an entry. */
const named = (item) => (item.fact_id === null ? { entry: item.entry, start: item.start } : { fact: item.fact_id, version: item.version });

export const idOf = (item) => item.fact_id ?? `${item.entry}-${item.start}`;

export const holdsButton = (item) =>
  decision('It still holds', (event) => perform(event.currentTarget, async () => {
    await post('holds', named(item));
    toast('It still holds. What was said against it so far no longer counts. Memory can undo that.');
  }), '', { id: `holds-${idOf(item)}` });

export const correctButton = (text, item) =>
  decision(text, () => show('What holds instead?', subject(item.content),
    oneLine({ label: 'One claim, in your words', value: item.content, verb: 'Correct it' }, async (wording) => {
      const { proposal } = await post('correct', { ...named(item), text: wording });
      dialog.close();
      toast(`It is corrected, as ${proposal}. Memory shows what that changes there, and can undo it.`);
    })), '', { id: `correct-${idOf(item)}` });

export const misreadButton = (item, mention) =>
  button('Misread?', () => show('Was this message misread?', subject(item.content), quote(mention.day, marked(mention.pieces, '[not quoted]')),
    h('p.faint', 'It will count neither for this nor against it. You can undo that under Memory.'),
    h('.actions', closer('Cancel'), decision('It was misread', (event) => perform(event.currentTarget, async () => {
      await post('misread', { ...named(item), message_id: mention.message_id });
      dialog.close();
      toast('That message no longer counts for it or against it.');
    }), 'primary'))), 'inline', { id: `misread-${idOf(item)}-${mention.message_id}` });

export const denials = (item) =>
  h('.bad.denials', item.evidence.map((one) => quote(one.day, h('span', marked(one.pieces, '[not quoted]'), ' ', misreadButton(item, one)))));
