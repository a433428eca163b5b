// The pieces that several views share.

import { fill, h } from './dom.js';
import { number, shortDate } from './format.js';

export const heading = (title, lead, ...aside) =>
  h('header.heading', h('div', h('h1', title), lead && h('p.lead', lead)), aside.some(Boolean) && h('.actions', aside));

export const section = (title, count, ...content) =>
  h('section', h('h2', title, count > 0 && h('span.tally', number(count))), content);

export const card = (title, ...content) => h('section.card', h('h2', title), content);

export const chip = (text, tone = '') => h(`span.chip.${tone}`, text);

export const privateChip = (item) => item.private && h('span.chip.wary', { title: 'No group has heard this, so it stays in its own chat.' }, 'Private');

export const back = (href, text) => h('a.back', { href }, `← ${text}`);

export const button = (text, onclick, kind = '', attributes = {}) => h(`button.${kind}`, { type: 'button', onclick, ...attributes }, text);

/** A button that decides something. The second half of a double click may land on the next question's, and is ignored. */
export const decision = (text, onclick, kind, attributes) => button(text, (event) => event.detail < 2 && onclick(event), kind, attributes);

let homeOption = '';

export function setHomeOption(option) {
  homeOption = option;
}

const CODE = /`([^`]*)`|\b((?:apply|gates|judge|memory|reader|windows)\.[a-z_]+)\b/;

/** One of Dreamlog's own messages, with its commands and settings set off. A command names this home. Never for a person's text. */
export const message = (text) =>
  text.split(CODE).map((piece, i) => (piece && i % 3 ? h('code', piece, piece.startsWith('dreamlog ') && homeOption) : piece));

export const empty = (title, text) => h('.empty', h('img', { src: 'moon.svg', alt: '', width: 32, height: 32 }), h('h2', title), h('p', message(text)));

export const none = (text) => h('p.none', message(text));

export const trouble = (text) => h('p.notice.bad', { role: 'alert' }, message(text));

export const waiting = (text) => h('p.waiting', { 'aria-busy': 'true' }, text);

/** A person's words, or the mark that stands for words that are erased or unsafe. */
export const said = (text) =>
  /^\[(withheld|not quoted|hidden(: \w+)?)]$/.test(text) ? h('span.withheld', text.slice(1, -1)) : h('bdi.said', text);

export const marked = (pieces, otherwise = '[withheld]') =>
  pieces.length ? h('bdi.said', pieces.map((piece) => (piece.marked ? h('mark', piece.text) : piece.text))) : said(otherwise);

export const quote = (day, content) => h('p.quote', h('time', shortDate(day)), content);

/** A fact with its version, or a claim by its place in an entry. */
export const named = (item) => (item.fact_id === null ? { entry: item.entry, start: item.start } : { fact: item.fact_id, version: item.version });

export const idOf = (item) => item.fact_id ?? `${item.entry}-${item.start}`;

export const factAddress = (id, night) => `#/facts/${encodeURIComponent(id)}${night ? `/${night}` : ''}`;

export const ref = (id) => h(`span.ref.${String(id).length > 3 ? 'long' : ''}`, `#${id}`);

export const factLink = (id, content, night) => h('a.fact', { href: factAddress(id, night) }, ref(id), content);

/** A share from 0 to 1, with a tick at the share that passes. */
export const meter = (share, tone = '', tick) =>
  h(`span.meter.${tone}`, { '--share': Math.min(1, share), 'aria-hidden': 'true' }, tick > 0 && h('i', { '--share': Math.min(1, tick) }));

export const figures = (rows) => h('dl.figures', rows.filter(Boolean).map(([name, value]) => h('div', h('dt', name), h('dd', value))));

export const agentCall = (call) => h('pre', JSON.stringify(call));

/** A part that is slow to load, and so arrives after the rest of its view. */
export function later(promise, draw, text) {
  const holder = h('div', waiting(text));
  promise.then((result) => fill(holder, draw(result))).catch((error) => fill(holder, trouble(error.message)));
  return holder;
}

export const gauge = (file) =>
  h('.gauge',
    h('p', h('span', file.file.split('/').pop()), h('span.faint', file.limit ? `${number(file.chars)} of ${number(file.limit)} · ${file.percent}%` : `${number(file.chars)} characters`)),
    file.limit ? meter(file.chars / file.limit, file.pressing ? 'bad' : '') : null);

export const memoryFill = (files) => (files.length === 0 ? none('There is no memory file yet.') : files.map(gauge));
