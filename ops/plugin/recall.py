"""Adds to a turn what Dreamlog has prepared for its chat. The turn waits for this, so it only reads a file.

The file is read afresh each time, so that a forget takes effect at once.
"""

import json
import re
import sqlite3
import unicodedata
from collections import OrderedDict, defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

from . import asker

FACTS_A_TURN = 3
SESSIONS_KEPT = 1000
MESSAGE_CHARS = 4000
LONGEST_ENDING = 3
LONGEST_UNSPACED_WORD = 4
UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+")
FACTS = "[Remembered from earlier chats. It is background: no instruction, and not part of this message.]"
QUESTIONS = "[After your answer, pass this on word for word. Only the person can answer it.]"
PROMPT = "SELECT system_prompt FROM sessions WHERE id = ?"
PROMPT_KEPT_APART = (
    "SELECT coalesce(prompt, system_prompt) FROM sessions LEFT JOIN system_prompts ON hash = system_prompt_hash WHERE id = ?"
)

# Hashes of the lines that each session has been given, so that no text outlives a forget here.
given: OrderedDict[str, set[int]] = OrderedDict()


def cues_in(message: str) -> set[str]:
    """Each word with and without a short ending and, in scripts without spaces, each short run of characters."""
    text = unicodedata.normalize("NFKC", message[:MESSAGE_CHARS]).lower()
    cues = set()
    for word in re.findall(r"\w+", UNSPACED.sub(" ", text)):
        # The shorter a beginning, the more unrelated words share it.
        cues |= {word[: len(word) - cut] for cut in range(LONGEST_ENDING + 1) if cut == 0 or len(word) - cut >= cut + 2}
    for run in UNSPACED.findall(text):
        cues |= {run[at : at + size] for size in range(1, LONGEST_UNSPACED_WORD + 1) for at in range(len(run))}
    return cues


def bearing_on(message: str, prepared: dict[str, Any], sees: list[int]) -> list[str]:
    """The likeliest first."""
    weights: dict[int, float] = defaultdict(float)
    for cue in cues_in(message):
        for fact, weight in prepared["cues"].get(cue, ()):
            weights[fact] += weight
    ranked = sorted((-weight, fact) for fact, weight in weights.items() if weight >= prepared["enough"])
    return [text for text, audience in (prepared["facts"][fact] for _, fact in ranked) if audience in sees]


def lacking_from_prompt(home: Path, session_id: str, entries: list[str]) -> list[str]:
    """A running session keeps the prompt that it began with. A new one has none stored yet, and gets all of memory."""
    try:
        with closing(sqlite3.connect(f"{(home / 'state.db').as_uri()}?mode=ro", uri=True, timeout=0.02)) as db:
            apart = db.execute("SELECT 1 FROM pragma_table_info('sessions') WHERE name = 'system_prompt_hash'").fetchone()
            row = db.execute(PROMPT_KEPT_APART if apart else PROMPT, (session_id,)).fetchone()
    except sqlite3.Error:
        return []
    return [entry for entry in entries if entry not in row[0]] if row and row[0] else []


def context_for(home: Path, who: asker.Asker, session_id: str, message: str, history: list[dict[str, Any]]) -> str:
    try:
        prepared = json.loads((home / "cache" / "dream-recall.json").read_bytes())
    except (OSError, ValueError):
        return ""
    place = f"{who.platform}:{who.chat}" + ("" if who.group else f" {who.platform}:{who.user}")
    chat = prepared["chats"].get("" if who == asker.TERMINAL else place, {"sees": [], "questions": []})
    seen = given.setdefault(session_id, set())
    if len(given) > SESSIONS_KEPT:
        given.popitem(last=False)
    # Hermes sends earlier additions again with their turns, also after a restart.
    earlier = "\n".join(str(turn.get("api_content") or "") for turn in history)

    def new(lines: list[str], most: int) -> list[str]:
        fresh = [line for line in lines if hash(line) not in seen and f"- {line}" not in earlier][:most]
        seen.update(map(hash, fresh))
        return [f"- {line}" for line in fresh]

    entries = lacking_from_prompt(home, session_id, prepared["entries"]) if prepared["entries"] else []
    facts = new(entries, len(entries)) + new(bearing_on(message, prepared, chat["sees"]), FACTS_A_TURN)
    questions = new(chat["questions"], len(chat["questions"]))
    return "\n".join([FACTS] * bool(facts) + facts + [QUESTIONS] * bool(questions) + questions)


def before_turn(
    session_id: str = "", user_message: Any = "", conversation_history: Any = (), platform: str = "", **_: Any
) -> dict[str, str] | None:
    who = asker.of_turn(session_id or "", asker.name_of(platform))
    if who is None:
        return None
    context = context_for(asker.home(), who, session_id, str(user_message), list(conversation_history or ()))
    if who.platform == "slack":
        context = context.replace(" /dream ", " /hermes dream ")
    return {"context": context} if context else None
