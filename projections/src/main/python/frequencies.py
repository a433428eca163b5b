"""Writes frequencies.txt into each language's folder. Needs `pip install wordfreq==3.1.1`."""

from pathlib import Path

import wordfreq

FOLDERS = Path(__file__).parents[1] / "resources/dreamlog/projections/language"
LOWEST_TENTHS = 35
HEADER = """\
# Zipf frequency, then the words that have it. Written by src/main/python/frequencies.py.
# Adapted from wordfreq 3.1.1 by Robyn Speer (https://github.com/rspeer/wordfreq): cut at Zipf 3.5, rounded to tenths.
# Licence: CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). Its sources include Wikipedia, Google Books
# Ngrams, OpenSubtitles, ParaCrawl, the Leeds Internet Corpus, and the freely available SUBTLEX lists of Marc Brysbaert
# et al. (http://crr.ugent.be/programs-data/subtitle-frequencies).
"""


def lines(language: str) -> str:
    by_tenths: dict[int, list[str]] = {}
    # Band n holds the words of n centibels below a frequency of 1, which is Zipf 9.
    for centibels, words in enumerate(wordfreq.get_frequency_list(language)):
        by_tenths.setdefault((905 - centibels) // 10, []).extend(filter(str.isalpha, words))
    return "".join(
        f"{tenths / 10}: {' '.join(sorted(words))}\n"
        for tenths, words in by_tenths.items()
        if words and tenths >= LOWEST_TENTHS
    )


for folder in FOLDERS.iterdir():
    if folder.name in wordfreq.available_languages():
        (folder / "frequencies.txt").write_text(HEADER + lines(folder.name), encoding="utf-8")
