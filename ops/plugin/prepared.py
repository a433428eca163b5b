"""The file that Dreamlog prepares: one JSON object with a member to a line, sorted, so that a turn reads only what it needs."""

from __future__ import annotations

import hashlib
import json
import mmap
from itertools import chain
from typing import Any, NamedTuple

DIGEST_DIGITS = 10


class Line(NamedTuple):
    heading: str
    claim: str
    when: str
    quote: str
    inferred: bool
    topic: str
    """The keys of its text and its cues, apart by spaces."""
    weight: int
    former: bool
    rows: list[int]


class Prepared:
    """What one chat may see of the file. `places` are its names there, of which the first that is listed counts."""

    def __init__(self, data: bytes | mmap.mmap, places: list[str]) -> None:
        self.data = data
        self.home: dict[str, Any] = self.member("h") or {}
        chats = (self.member("c " + place) for place in places)
        self.chat: dict[str, Any] = next(filter(None, chats), {"sees": [], "lines": 0, "brief": [], "questions": []})
        self.sees = set(self.chat["sees"])

    def member(self, key: str) -> Any:
        wanted = json.dumps(key, ensure_ascii=False).encode(errors="replace") + b":"
        low, high = len(b"{\n"), len(self.data) - len(b"}\n")
        while low < high:
            start = max(low, self.data.rfind(b"\n", low, (low + high) // 2) + 1)
            end = self.data.find(b"\n", start)
            found = self.data[start : start + len(wanted)]
            if found == wanted:
                return json.loads(self.data[start + len(wanted) : end].rstrip(b","))
            low, high = (end + 1, high) if found < wanted and end > 0 else (low, start)
        return None

    def line(self, number: int) -> Line:
        return Line(*self.member(f"l {number}"))

    def keys_of(self, form: str) -> list[str]:
        return list(self.member("w " + form) or ())

    def term(self, key: str) -> tuple[float, list[int]]:
        """How rare a word is in its language, and the lines in sight that hold it, each as 4 * its number + its field."""
        rarity, by_audience = self.member("t " + key) or (0, {})
        return rarity, list(chain.from_iterable(lines for audience, lines in by_audience.items() if int(audience) in self.sees))

    def holds(self, heading: str, claim: str) -> bool | None:
        """Whether a line that was given is still so. None if it may no longer be told at all."""
        digest = hashlib.sha256(f"{heading}\n{claim}".encode(errors="replace")).hexdigest()[:DIGEST_DIGITS]
        states = [holds for audience, holds in self.member("k " + digest) or () if audience in self.sees]
        return any(states) if states else None
