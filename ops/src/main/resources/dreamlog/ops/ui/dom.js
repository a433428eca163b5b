// The only place where elements are made. A string always becomes a text node, so no text can turn into markup.

/** h('a.button', { href }, 'text', [more]). Children that are null, undefined or false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (name.startsWith('--')) {
      element.style.setProperty(name, value);
    } else if (present(value)) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

const present = (value) => value !== null && value !== undefined && value !== false;

/** Runs a redraw, then unfolds what was unfolded and gives the focus back to the element with the same id or address. */
export function keepingFocus(container, redraw) {
  const before = container.contains(document.activeElement) ? document.activeElement : null;
  const unfolded = new Set([...container.querySelectorAll('details[id][open]')].map(({ id }) => id));
  redraw();
  for (const details of container.querySelectorAll('details[id]')) {
    details.open ||= unfolded.has(details.id);
  }
  if (before && !before.isConnected) {
    const twin = [...container.querySelectorAll(before.tagName)].find((other) => identity(other) === identity(before));
    (twin ?? document.querySelector('main')).focus({ preventScroll: true });
  }
}

const identity = (element) => element.id || element.getAttribute('href') || element.getAttribute('aria-label') || element.textContent;
