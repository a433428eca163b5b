"""Which lines bear on a message. A word weighs as much as it is rare, in its language and among the chat's lines."""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from . import words
from .prepared import Line, Prepared

# By where a line holds the word: in its text, its cues or its quote.
FIELDS = (1.0, 1.0, 0.4)
QUOTE = 2
# By a line's weight. What matters more is worth telling on less.
MATTERS = {1: 0.7, 2: 1.0, 3: 1.2}
CANDIDATES = 100
# A word that more lines hold tells little, and counts only for the newest of them.
MOST_HOLDERS = 1000
RARE = 2.6
LONGEST_ENDING = 3
# What a line's words must weigh in a question about oneself, in another message about oneself, and in a mere task.
ENOUGH_IF_ASKED = 0.2
ENOUGH_IF_PERSONAL = 0.8
ENOUGH = 1.5
# The more words and the more lines, the likelier a match by chance.
CHANCE = 0.04
SHORT = 20
ANOTHERS = 0.4
FORMER = 0.4
# A question is widened by the words that its best lines share, so that "dishes" also finds the meals.
BEST_LINES = 6
SHARED_WORDS = 6
WIDENING = 1.2
# A line that only those words find must come this near to the best.
ALIKE = 0.3


class Found(NamedTuple):
    line: Line
    score: float
    by: list[str]
    """The message's words that it holds."""
    by_quote: bool
    """Whether a telling one stands in its quote alone."""


def keys_of(form: str, prepared: Prepared) -> list[str]:
    """A name or another rare word may come in a form that no list has."""
    keys = prepared.keys_of(form)
    for cut in range(1, LONGEST_ENDING + 1):
        if not keys and len(form) - cut >= cut + 2 and not words.UNSPACED.match(form):
            keys = [key for key in prepared.keys_of(form[:-cut]) if prepared.term(key)[0] >= RARE]
    return keys


def enough(text: str, forms: list[str], prepared: Prepared) -> float:
    chance = CHANCE * math.log(1 + prepared.chat["lines"])
    size = words.count(forms)
    if not words.holds_any(text, prepared.home["personal"]):
        return ENOUGH + chance * math.sqrt(size)
    return (ENOUGH_IF_ASKED if "?" in text else ENOUGH_IF_PERSONAL) + chance * max(0, size - SHORT)


def widen(scores: dict[int, float], taken: set[str], prepared: Prepared) -> None:
    best = heapq.nlargest(BEST_LINES, scores, key=scores.__getitem__)
    shares: dict[str, list[float]] = defaultdict(list)
    for number in best:
        for key in set(prepared.line(number).topic.split()) - taken:
            shares[key].append(scores[number] / sum(scores[other] for other in best))
    shared = heapq.nlargest(SHARED_WORDS, ((sum(parts), key) for key, parts in shares.items() if len(parts) > 1))
    weight = WIDENING * scores[best[0]] / max(1, sum(share for share, _ in shared))
    for share, key in shared:
        for held in prepared.term(key)[1][-MOST_HOLDERS:]:
            if held & 3 != QUOTE:
                scores[held >> 2] += weight * share


def is_about(line: Line, names: list[str]) -> bool:
    return any(line.claim.startswith(name) or line.heading in (f"{name}:", f"{name}'s rules:") for name in names)


def bearing_on(typed: str, prepared: Prepared, today: date, searching: bool = False) -> list[Found]:
    """The likeliest first. Nothing if no line bears on the text well enough, unless the agent is `searching`."""
    text = words.folded(typed)
    forms = words.forms_in(text)
    everybody = {words.folded(name.split()[0]) for name in prepared.home["names"]}
    named = words.named_in(typed, prepared.home["names"])
    spelled = {key: form for form in forms for key in keys_of(form, prepared) if form not in everybody}
    spelled.update({day: day for day in words.days_in(text, prepared.home["calendar"], today)})
    scores: dict[int, float] = defaultdict(float)
    holders = []
    for key, form in spelled.items():
        rarity, held_by = prepared.term(key)
        weight = (rarity + 0.5) * math.log(2 + prepared.chat["lines"] / (1 + len(held_by)))
        holders.append((form, rarity, set(held_by[-MOST_HOLDERS:])))
        for held in held_by[-MOST_HOLDERS:]:
            scores[held >> 2] += weight * FIELDS[held & 3]
    asks_after = searching or bool(named and "?" in text)
    least = 0 if asks_after else ENOUGH_IF_PERSONAL if named else enough(text, forms, prepared)
    if scores and least <= ENOUGH_IF_ASKED:
        widen(scores, {*spelled, *(key for name in everybody for key in prepared.keys_of(name))}, prepared)
    looks_back = words.holds_any(text, prepared.home["past"])
    found, alike = [], []
    for number in heapq.nlargest(CANDIDATES, scores, key=lambda one: (scores[one], one)):
        line = prepared.line(number)
        hits = [(form, rarity, field) for form, rarity, held in holders for field in range(3) if 4 * number + field in held]
        unasked_past = line.former and not looks_back
        evidence = MATTERS[line.weight] * sum(rarity * FIELDS[field] for _, rarity, field in hits)
        score = scores[number] * (1 + line.weight / 20) / (30 + len(line.claim)) ** 0.2
        score *= (FORMER if unasked_past else 1) * (ANOTHERS if named and not is_about(line, named) else 1)
        by_quote = any(field == QUOTE and rarity >= 1 for _, rarity, field in hits)
        one = Found(line, score, [form for form, _, _ in hits], by_quote)
        if evidence >= (max(least, ENOUGH) if unasked_past else least):
            found.append(one)
        elif least <= ENOUGH_IF_ASKED and not unasked_past:
            alike.append(one)
    best = max((one.score for one in found), default=math.inf)
    return sorted(found + [one for one in alike if one.score >= ALIKE * best], key=lambda one: -one.score)
