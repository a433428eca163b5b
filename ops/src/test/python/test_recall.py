"""The plugin's brief and recall, without Hermes. PluginTest writes the home, whose brief has room for the allergy alone."""

import json
import os
import sys
import unittest
from datetime import date
from importlib import import_module
from pathlib import Path
from types import ModuleType

sys.modules["plugin"] = ModuleType("plugin")
sys.modules["plugin"].__path__ = [str(Path(__file__).parents[3] / "plugin")]
asker, prepared, recall, words = (import_module("plugin." + name) for name in ("asker", "prepared", "recall", "words"))
HOME = Path(os.environ["HERMES_HOME"])
SKILL = '[IMPORTANT: The user has invoked the "trips" skill.]\n\nPack the kayak.\n\n'
INSTRUCTION = "The user has provided the following instruction alongside the skill invocation: "


class Session:
    """Keeps each addition as an early Hermes does: with its turn, unless that has a picture."""

    def __init__(self, who=asker.TERMINAL):
        self.who, self.history = who, []

    def say(self, message):
        turn = {"role": "user", "content": message}
        self.history.append(turn)
        context = recall.context_for(HOME, self.who, "session", message, self.history)
        if context and isinstance(message, str):
            turn["api_content"] = f"{message}\n\n{context}"
        return context


class Telling(unittest.TestCase):
    def setUp(self):
        self.chat = Session()
        self.first = self.chat.say("Good morning")

    def test_the_brief_and_each_line_are_given_once(self):
        self.assertIn("allergic to penicillin", self.first)
        self.assertIn("owns a red kayak", self.chat.say("where do I store kayaks?"))
        self.assertEqual("", self.chat.say("is penicillin allowed in a kayak?"))

    def test_the_brief_returns_once_compaction_has_dropped_it(self):
        self.chat.history[:] = [{"role": "user", "content": "[CONTEXT COMPACTION] " + self.first}]
        self.assertEqual(self.first, self.chat.say("Good evening"))

    def test_a_line_that_has_gone_brings_the_brief_afresh_and_is_not_named(self):
        self.chat.history[0]["api_content"] += "\n- Noor keeps bees"
        self.assertEqual(f"{recall.AFRESH}\n{self.first}", self.chat.say("Good evening"))
        self.assertEqual("", self.chat.say("Good night"))

    def test_a_name_in_brackets_is_a_heading_too(self):
        added = f"{recall.RECALLED}\n[AFK] Sam:\n- keeps bees · said 2026-11-02\n[Another plugin]\n- its line"
        self.assertEqual({("[AFK] Sam:", "keeps bees"): True}, recall.given_in(added, "[Brief]"))

    def test_a_pasted_brief_does_not_count_as_given(self):
        self.assertIn("penicillin", Session().say(self.first))

    def test_only_the_persons_own_words_recall(self):
        for message in (
            SKILL,
            SKILL + INSTRUCTION + "plan Friday",
            '[Replying to: "Shall I book the kayak?"]\n\n[Noor] later',
            "fix this\n```\nkayak = 1\n```",
            "shorten this:\n" + "The kayak drifted on. " * 100 + "\nthanks",
        ):
            self.assertEqual("", self.chat.say(message), message[:40])
        self.assertIn("kayak", self.chat.say(SKILL + INSTRUCTION + "mend my kayak"))

    def test_what_a_turn_with_a_picture_lost_arrives_with_the_next(self):
        self.chat.say([{"type": "text", "text": "is this like my kayak?"}, {"type": "image_url"}])
        self.assertIn("owns a red kayak", self.chat.say("well?"))

    def test_other_scripts_and_inflections(self):
        self.assertIn("метформин", self.chat.say("можно запивать метформином?"))
        self.assertIn("陶艺", self.chat.say("陶艺课是哪天？"))

    def test_a_group_and_a_stranger_get_nothing_of_the_owners(self):
        for who in (asker.Asker("telegram", "-1", "5501", group=True), asker.Asker("telegram", "9", "9", group=False)):
            self.assertEqual("", Session(who).say("my kayak?") + recall.search(HOME, who, "kayak"))

    def test_the_tool_finds_what_a_turn_would_pass_over(self):
        self.assertEqual("", self.chat.say("red"))
        self.assertIn("red kayak", recall.search(HOME, asker.TERMINAL, "red"))

    def test_a_missing_or_foreign_file_adds_nothing(self):
        self.assertEqual("", recall.context_for(HOME / "none", asker.TERMINAL, "s", "kayak", []))
        self.assertEqual({}, prepared.Prepared(b'{"enough":1.4,"facts":[]}', [""]).home)


class Lookups(unittest.TestCase):
    def test_bisection_finds_every_member_and_no_other(self):
        data = (HOME / "cache" / "dream-recall.json").read_bytes()
        file = prepared.Prepared(data, [""])
        for key, value in json.loads(data).items():
            self.assertEqual(value, file.member(key))
            self.assertIsNone(file.member(key + "!"))

    def test_days_in_their_usual_forms(self):
        calendar = {"months": {"jan": 1, "январ*": 1}, "days": {"yesterday": -1, "today": 0}}
        for text in ("5 jan", "jan 5th", "the 5th of jan", "2027-01-05", "5 января", "1月5日", "yesterday, not today"):
            self.assertEqual({"@01-05"}, words.days_in(text, calendar, date(2027, 1, 6)), text)
        self.assertEqual({"@01-05", "@05-01"}, words.days_in("05.01.2027", calendar, date(2027, 1, 6)))


if __name__ == "__main__":
    unittest.main()
