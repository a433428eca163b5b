// Numbers and dates in words.

export const number = (value) => value.toLocaleString('en');

export const counted = (count, noun, plural = `${noun}s`) => `${number(count)}\u00a0${count === 1 ? noun : plural}`;

/** With every digit that a night keeps, so that a score just under the threshold never looks as if it passed. */
export const score = (value) => value.toFixed(3);

/** A threshold, a weight or a trust. */
export const figure = (value) => value.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 3 });

export const fileName = (target) => `${target.toUpperCase()}.md`;

export const percent = (share) => `${Math.round(share * 100)}%`;

export const dollars = (value) => `$${value.toFixed(value > 0 && value < 0.01 ? 4 : 2)}`;

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const words = (key) => sentence(key.replaceAll('_', ' '));

// A day of the log is a date in the home's zone, which the browser's zone must not shift.
const dated = (day, options) => new Date(`${day.slice(0, 10)}T00:00Z`).toLocaleDateString('en-GB', { timeZone: 'UTC', ...options });

export const shortDate = (day) => dated(day, { day: 'numeric', month: 'short' }).replace(' ', '\u00a0');

export const weekdayDate = (day) => dated(day, { weekday: 'short', day: 'numeric', month: 'short' }).replace(',', '');

export const date = (day) => dated(day, { day: 'numeric', month: 'short', year: 'numeric' });

export const longDate = (day) => dated(day, { weekday: 'long', day: 'numeric', month: 'long', year: 'numeric' });

/** The date of an instant in a zone; in UTC for a zone that the browser does not know. */
export function dayIn(zone, instant) {
  try {
    return new Date(instant).toLocaleDateString('sv', { timeZone: zone });
  } catch {
    return instant.slice(0, 10);
  }
}

/** The report's sections, in the order in which a person cares about them. */
export const SECTIONS = {
  promotions: 'Promoted',
  contradicted: 'Reported as contradicted',
  conflicts: 'Differs from memory',
  new_facts: 'New fact',
  confirm: 'To confirm in the store',
  confirm_ask: 'To ask about',
  ephemeral_events: 'Temporary',
  expired_events: 'Expired',
  fact_decays: 'Unused',
  trust_feedback: 'Trust to lower',
  keywords_needed: 'Needs keywords',
  quarantined: 'Quarantined',
};
