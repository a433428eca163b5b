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
FIELDS = (1.0, 0.8, 0.4)
# By a line's weight. What matters more is worth telling on less.
MATTERS = {1: 0.7, 2: 1.0, 3: 1.2}
CANDIDATES = 60
RARE = 2.6
LONGEST_ENDING = 3
# What the best line's words must weigh, where a message is about its writer and where it is a mere task.
ENOUGH_IF_PERSONAL = 0.2
ENOUGH = 1.4
# The more words and the more lines, the likelier a match by chance.
CHANCE = 0.04
SHORT = 20
ANOTHERS = 0.4
FORMER = 0.4
SHARE_OF_BEST = 0.2
MATTERS_FOR_RANK = 0.1


class Found(NamedTuple):
    line: Line
    score: float
    by: list[str]
    """The message's words that it holds."""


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
    if words.holds_any(text, prepared.home["personal"]):
        return ENOUGH_IF_PERSONAL + chance * max(0, size - SHORT)
    return ENOUGH + chance * math.sqrt(size)


def bearing_on(text: str, prepared: Prepared, today: date, asked: bool = False) -> list[Found]:
    """The likeliest first. Nothing if no line bears on the text well enough, unless the agent `asked` or the text names somebody."""
    forms = words.forms_in(text)
    named = [name for name in prepared.home["names"] if words.holds_any(text, name.lower().split()[:1])]
    spelled = {key: form for form in forms for key in keys_of(form, prepared) if form not in map(str.lower, named)}
    spelled.update({day: day for day in words.days_in(text, prepared.home["calendar"], today)})
    scores: dict[int, float] = defaultdict(float)
    evidence: dict[int, float] = defaultdict(float)
    by: dict[int, list[str]] = defaultdict(list)
    for key, form in spelled.items():
        rarity, holders = prepared.term(key)
        weight = (rarity + 0.5) * math.log(2 + prepared.chat["lines"] / (1 + len(holders)))
        for held in holders:
            scores[held >> 2] += weight * FIELDS[held & 3]
            evidence[held >> 2] += rarity * FIELDS[held & 3]
            by[held >> 2].append(form)
    best = heapq.nlargest(CANDIDATES, scores, key=lambda number: (scores[number], number))
    lines = {number: prepared.line(number) for number in best}
    least = 0 if asked or named else enough(text, forms, prepared)
    looks_back = words.holds_any(text, prepared.home["past"])
    found = []
    for number, line in lines.items():
        unasked_past = line.former and not looks_back
        score = scores[number] * (1 + MATTERS_FOR_RANK * line.weight) * (FORMER if unasked_past else 1)
        if named and not any(name in line.heading + line.claim for name in named):
            score *= ANOTHERS
        if evidence[number] * MATTERS[line.weight] >= (max(least, ENOUGH) if unasked_past else least):
            found.append(Found(line, score, by[number]))
    found.sort(key=lambda one: -one.score)
    return [one for one in found if one.score >= SHARE_OF_BEST * found[0].score]
