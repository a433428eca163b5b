// An answered card keeps its place until the view is left, so that no other question slides under the pointer.

import { fill, h } from './dom.js';
import { message } from './parts.js';

const places = new Map();
let pressed = null;

document.querySelector('main').addEventListener('click', ({ target }) => {
  const card = target.closest('[data-list]');
  pressed = card && { id: card.id, list: card.dataset.list, height: card.offsetHeight, index: [...card.parentElement.querySelectorAll('[data-list]')].indexOf(card) };
}, { capture: true });

export function releasePlaces() {
  places.clear();
  pressed = null;
}

/** Holds the place of the card that was pressed last. Tell the function that it gives what came of it, or nothing if it failed. */
export function holdPlace() {
  const place = pressed && { ...pressed, left: false, note: h('p.faint', 'Carrying it out…') };
  if (place) {
    places.set(place.id, place);
  }
  return (result) => (result ? place && fill(place.note, message(result.outcome)) : places.delete(place?.id));
}

/** The cards of one list, with the outcome in the place of each that an answer here has taken away. */
export function inPlace(list, cards) {
  const all = [...cards];
  for (const place of [...places.values()].filter((one) => one.list === list).sort((one, other) => one.index - other.index)) {
    if (!cards.some(({ id }) => id === place.id)) {
      place.left = true;
      all.splice(place.index, 0, h('.card.held', { '--height': `${place.height}px` }, place.note));
    } else if (place.left) {
      places.delete(place.id);
    }
  }
  for (const card of all) {
    card.dataset.list = list;
  }
  return all;
}
