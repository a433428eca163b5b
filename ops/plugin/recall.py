"""Adds to a turn what its chat has not been told yet: the brief or its changes, and what bears on the message.

The turn waits for this, so it only looks into a file. It keeps nothing between turns: a forget takes effect at once, and what
counts as given is what the history holds. Hermes sends each addition again with its turn, so a prompt's earlier part never changes.
"""

from __future__ import annotations

import mmap
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from . import asker, ranking, words
from .prepared import Prepared

NOTE = " · "
FORMER = "NO LONGER TRUE"
AFRESH = "[This replaces every earlier brief and recalled line. Rely on none of those.]"
CHANGES = "[Changes to the brief, not part of this message.]"
RECALLED = "[Recalled from earlier chats, not part of this message.]"
ENTRIES = "[New in your memory files.]"
QUESTIONS = "[After your answer, pass this on word for word. Only the person can answer it.]"
PROMPT = "SELECT system_prompt FROM sessions WHERE id = ?"
PROMPT_KEPT_APART = (
    "SELECT coalesce(prompt, system_prompt) FROM sessions LEFT JOIN system_prompts ON hash = system_prompt_hash WHERE id = ?"
)
COMMAND, ON_SLACK = " /dream ", " /hermes dream "
QUOTED_LINES = 2
TOOL_TIMES_A_TURN = 4

Turn = dict[str, Any]


class Item(NamedTuple):
    heading: str
    text: str
    rows: list[int]
    by: Iterable[str] = ()

    @property
    def key(self) -> tuple[str, str]:
        return self.heading, self.text[len("- ") :].split(NOTE)[0]


@contextmanager
def opened(home: Path, who: asker.Asker) -> Iterator[Prepared]:
    """Raises OSError or ValueError if there is no file of this release's."""
    with open(home / "cache" / "dream-recall.json", "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        prepared = Prepared(data, places_of(who))
        if not prepared.home:
            raise ValueError
        yield prepared


def places_of(who: asker.Asker) -> list[str]:
    if who == asker.TERMINAL:
        return [""]
    return [f"group {who.platform}:{who.chat}", "*"] if who.group else [f"{who.platform}:{who.user}", who.user, "*"]


def tokens(text: str) -> float:
    return (len(text) + 1 + 3 * sum(map(len, words.UNSPACED.findall(text)))) / 4


def block(header: str, items: list[Item]) -> str:
    """One person's lines stand together."""
    lines = [header] if items else []
    for heading in dict.fromkeys(item.heading for item in items):
        lines += [heading, *(item.text for item in items if item.heading == heading)]
    return "\n".join(lines)


def additions(history: list[Turn]) -> str:
    """All that plugins have added to the person's turns, and Hermes still sends."""
    added = []
    for turn in history:
        content = turn.get("content")
        if turn.get("role") == "user" and isinstance(content, list):
            added.append(words.text_of(content))
        elif turn.get("api_content"):
            added.append(str(turn["api_content"]).replace(str(content or ""), "", 1))
    return "\n\n".join(added).replace(ON_SLACK, COMMAND)


def given_in(added: str, header: str) -> dict[tuple[str, str], bool]:
    """Each line since the last whole brief, and whether it was last given as holding."""
    given: dict[tuple[str, str], bool] = {}
    ours, heading = False, ""
    for line in added.split("\n"):
        if line in (header, AFRESH):
            given = {} if line == AFRESH else given
            ours = True
        elif not line or (line.startswith("[") and not line.endswith(":")):
            ours = line in (CHANGES, RECALLED)
        elif ours and line.startswith("- "):
            given[Item(heading, line, []).key] = NOTE + FORMER not in line
        elif ours:
            heading = line
    return given


def recalled(
    prepared: Prepared, message: str, given: Iterable[tuple[str, str]], today: date, times: int = 1
) -> list[Item]:
    room = times * prepared.home["turn_tokens"] - tokens(RECALLED)
    items: list[Item] = []
    for line, _, by, by_quote in ranking.bearing_on(words.typed(message), prepared, today, searching=times > 1) if room > 0 else ():
        quoted = line.inferred or (by_quote and len(items) < QUOTED_LINES * times)
        item = Item(line.heading, NOTE.join([f"- {line.claim}", line.when, *[f"“{line.quote}”"] * quoted]), line.rows, by)
        size = tokens(item.text) + (0 if any(one.heading == item.heading for one in items) else tokens(item.heading))
        if item.key not in given and size <= room:
            room -= size
            items.append(item)
    return items


def brief_of(prepared: Prepared) -> list[Item]:
    return [Item(*line) for line in prepared.chat["brief"]]


def telling(prepared: Prepared, message: str, added: str, today: date) -> list[str]:
    """The brief or its changes, and then what is recalled."""
    header, brief = prepared.home["header"], brief_of(prepared)
    given = given_in(added, header)
    states = {key: prepared.holds(*key) for key in given}
    if None in states.values():
        # To say which line has gone would be to tell it again.
        given, blocks = {}, [AFRESH, block(header, brief)]
    else:
        ended = [Item(key[0], f"- {key[1]}{NOTE}{FORMER}", []) for key in given if given[key] and not states[key]]
        news = [item for item in brief if not given.get(item.key)]
        blocks = [block(CHANGES if header in added else header, news + ended)]
    return [*blocks, block(RECALLED, recalled(prepared, message, {*given, *(item.key for item in brief)}, today))]


def today_in(prepared: Prepared, now: float) -> date:
    return date(*time.gmtime(now + prepared.home["offset"])[:3])


def lacking_from_prompt(home: Path, session_id: str, entries: list[str]) -> list[str]:
    """A running session keeps the prompt that it began with. A new one has none stored yet, and gets all of memory."""
    try:
        with closing(sqlite3.connect(f"{(home / 'state.db').as_uri()}?mode=ro", uri=True, timeout=0.02)) as db:
            apart = db.execute("SELECT 1 FROM pragma_table_info('sessions') WHERE name = 'system_prompt_hash'").fetchone()
            row = db.execute(PROMPT_KEPT_APART if apart else PROMPT, (session_id,)).fetchone()
    except sqlite3.Error:
        return []
    return [entry for entry in entries if entry not in row[0]] if row and row[0] else []


def context_for(home: Path, who: asker.Asker, session_id: str, message: Any, history: list[Turn]) -> str:
    added = additions(history)
    # An early Hermes drops what is added to a turn with a picture, so its words count for the next turn too.
    earlier = [turn.get("content") for turn in history if turn.get("role") == "user" and turn.get("content") != message][-1:]
    said = "\n".join(words.typed(words.text_of(one)) for one in [*filter(lambda one: isinstance(one, list), earlier), message])
    try:
        with opened(home, who) as prepared:
            blocks = telling(prepared, said, added, today_in(prepared, time.time()))
    except (OSError, ValueError):
        return ""
    entries = [entry for entry in prepared.home["entries"] if entry not in added]
    questions = [question for question in prepared.chat["questions"] if question not in added]
    for header, lines in ((ENTRIES, entries and lacking_from_prompt(home, session_id, entries)), (QUESTIONS, questions)):
        blocks.append("\n".join([header, *(f"- {line}" for line in lines)]) if lines else "")
    return "\n".join(filter(None, blocks))


def search(home: Path, who: asker.Asker, query: str) -> str:
    """For the agent's tool. Empty if nothing is found, or recall is off."""
    try:
        with opened(home, who) as prepared:
            return block(RECALLED, recalled(prepared, query, (), today_in(prepared, time.time()), TOOL_TIMES_A_TURN))
    except (OSError, ValueError):
        return ""


def first_turn(data: bytes, place: str, message: str, now: float) -> dict[str, Any]:
    """What a new session would be told, for `dreamlog recall`."""
    prepared = Prepared(data, [place])
    brief = brief_of(prepared)
    items = recalled(prepared, message, {item.key for item in brief}, today_in(prepared, now))
    texts = block(prepared.home["header"], brief), block(RECALLED, items)
    return {
        "brief": texts[0],
        "recalled": texts[1],
        "message_ids": sorted({row for item in brief + items for row in item.rows}),
        "brief_tokens": round(tokens(texts[0])),
        "recalled_tokens": round(tokens(texts[1])),
        "matches": [{"line": item.key[1], "words": list(item.by)} for item in items],
    }


def before_turn(
    session_id: str = "", user_message: Any = "", conversation_history: Any = (), platform: str = "", **_: Any
) -> dict[str, str] | None:
    who = asker.of_turn(session_id or "", asker.name_of(platform))
    if who is None:
        return None
    context = context_for(asker.home(), who, session_id, user_message, list(conversation_history or ()))
    if who.platform == "slack":
        context = context.replace(COMMAND, ON_SLACK)
    return {"context": context} if context else None
