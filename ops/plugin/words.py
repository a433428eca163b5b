"""A person's own words in a turn, and the forms and dates by which they are looked up."""

from __future__ import annotations

import difflib
import re
import unicodedata
from datetime import date, timedelta
from typing import Any

LONGEST_TYPED = 1200
LONGEST_END = 400
ALIKE = 0.75
LONGEST_UNSPACED_WORD = 4
UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff]+")
SKILL = "[IMPORTANT: The "
# Where the person's words stand in a turn that loads a skill, a bundle of skills, or a skill by itself.
IN_SKILL = re.compile(
    r".*alongside the skill invocation: (.*?)(?:\n\n\[Runtime note:|$)"
    r"|[^\n]* skill bundle,.*?\nUser instruction: (.*?)\n\n\[Loaded as part of the "
    r"|[^\n]*skill is auto-loaded.*using the absolute path\.(.*)",
    re.DOTALL,
)
SPOKEN = re.compile(r'\[The user sent a voice message~[^"]*"(.*?)"\]', re.DOTALL)
# What a gateway puts first: a reply's quote, a picture's description, a file's note, the time, the sender.
WRAPPER = re.compile(r'\s*(?:\[Replying to.*?"\]\n|\[The user sent .*?\](?=\n\n|$)|\[[^\]\n]*\](?=\s))', re.DOTALL)
PASTED = re.compile(r"```.*?(?:```|\Z)|^>[^\n]*|https?://\S+", re.DOTALL | re.MULTILINE)


def text_of(content: Any) -> str:
    """A turn with a picture is a list of parts."""
    if isinstance(content, list):
        return "\n".join(str(part.get("text") or "") for part in content if isinstance(part, dict))
    return str(content or "")


def typed(message: str) -> str:
    """Without a skill's body, the gateway's wrappers and whatever was pasted."""
    before, skill, rest = message.partition(SKILL)
    if skill:
        found = IN_SKILL.match(rest)
        message = before + "".join(filter(None, found.groups())) if found else before
    message = SPOKEN.sub(r"\1", message)
    while wrapper := WRAPPER.match(message):
        message = message[wrapper.end() :]
    message = PASTED.sub(" ", message).strip()
    if len(message) > LONGEST_TYPED:
        lines = message.splitlines()
        message = "\n".join(line for line in (lines[0].split(": ")[0], lines[-1]) if len(line) <= LONGEST_END)
    return unicodedata.normalize("NFKC", message)


def folded(text: str) -> str:
    return text.lower().replace("ё", "е")


def named_in(text: str, names: list[str]) -> list[str]:
    """By their first word. One with a capital may be misspelled or inflected."""
    capitalised = [folded(word) for word in re.findall(r"\w{4,}", text) if word.istitle()]
    named = []
    for name in names:
        first = folded(name.split()[0])
        alike = [word for word in capitalised if word[0] == first[0]]
        if holds_any(folded(text), [first]) or difflib.get_close_matches(first, alike, cutoff=ALIKE):
            named.append(name)
    return named


def forms_in(text: str) -> list[str]:
    """Each word and, in scripts without spaces, each short run of characters."""
    forms = re.findall(r"\w+", re.sub(r"['’]\w{1,2}\b", "", UNSPACED.sub(" ", text)))
    for run in UNSPACED.findall(text):
        forms += [run[at : at + size] for size in range(1, LONGEST_UNSPACED_WORD + 1) for at in range(len(run) - size + 1)]
    return list(dict.fromkeys(forms))


def days_in(text: str, calendar: dict[str, dict[str, int]], today: date) -> set[str]:
    """The days that a text names, as @MM-DD. A date of bare numbers is taken both ways round."""
    days = [(int(month), int(day)) for month, day in re.findall(r"(?:\d{4}-|(?=\d+月))(\d\d?)[-月](\d\d?)", text)]
    for one, other in re.findall(r"(?<![\d.])(\d\d?)[./](\d\d?)[./]\d\d", text):
        days += [(int(other), int(one)), (int(one), int(other))]
    if re.search(r"\d", text):
        for form, month in calendar["months"].items():
            name = form.replace("*", r"\w*")
            found = re.findall(rf"\b(\d\d?)(?:\w\w|\.)? (?:\w\w )?{name}\b|\b{name}\.? (\d\d?)(?!\d)", text)
            days += [(month, int(before or after)) for before, after in found]
    for phrase, distance in calendar["days"].items():
        # Half of all requests are about today, and hardly any about what was said for it.
        if distance and phrase in text:
            day = today + timedelta(distance)
            days.append((day.month, day.day))
    return {f"@{month:02}-{day:02}" for month, day in days}


def count(forms: list[str]) -> int:
    """About how many words these forms came from."""
    return sum(1 for form in forms if len(form) == 1 or not UNSPACED.match(form))


def holds_any(text: str, phrases: list[str]) -> bool:
    """As whole words, where the script has them."""
    return any(phrase in text and (UNSPACED.match(phrase) or re.search(rf"\b{re.escape(phrase)}\b", text)) for phrase in phrases)
