"""The plugin and the installer's script against each shape that Hermes has taken since 0.19: `newer_shapes.py OPS_FOLDER`.

Each test lays the shape over whichever Hermes runs it, in the home of HERMES_HOME.
"""

import asyncio
import contextlib
import json
import os
import runpy
import sqlite3
import sys
import unittest
from collections.abc import Iterator
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any
from unittest import mock

OPS = Path(sys.argv.pop())
HOME = Path(os.environ["HERMES_HOME"])
sys.path.insert(0, str(OPS))
asker, chat, memory, recall = (import_module("plugin." + name) for name in ("asker", "chat", "memory", "recall"))
ENTRY = "Noor lives in Leeds"


@contextlib.contextmanager
def bound(**variables: str) -> Iterator[None]:
    """The variables of the running task's session."""
    named = {("HERMES_" if name == "CRON_SESSION" else "HERMES_SESSION_") + name: value for name, value in variables.items()}
    with mock.patch("gateway.session_context.get_session_env", lambda name: named.get(name, os.environ.get(name, ""))):
        yield


class Chats(unittest.TestCase):
    def setUp(self) -> None:
        for name, text in {
            "plugin-data/dreamlog/dreamlog": 'echo "{\\"reply\\": \\"asked $* $OF_PROFILE\\"}"',
            "cache/dream-recall.json": f'{{\n"h":{json.dumps({"entries": [ENTRY], "header": "[]", "turn_tokens": 0, "offset": 0})}\n}}\n',
        }.items():
            (HOME / name).parent.mkdir(parents=True, exist_ok=True)
            (HOME / name).write_text(text)
        (HOME / "state.db").unlink(missing_ok=True)
        with contextlib.closing(sqlite3.connect(HOME / "state.db")) as db:
            db.executescript("""
                CREATE TABLE sessions (id, system_prompt, system_prompt_hash);
                CREATE TABLE system_prompts (hash, prompt);
                INSERT INTO sessions VALUES ('local-1f', NULL, 'a'), ('cron_1', NULL, 'a'), ('new', NULL, 'b');
                INSERT INTO system_prompts VALUES ('a', 'Likes tea'), ('b', 'Noor lives in Leeds');
            """)
        asker.IN_GATEWAY.clear()
        asker.SOURCE.set(None)

    def a_stranger_writes(self) -> None:
        source = SimpleNamespace(platform="telegram", chat_id="9", user_id="9", chat_type="dm")
        asker.note_source(event=SimpleNamespace(source=source))

    def assert_told_nothing(self, session: str, platform: str) -> None:
        self.assertNotIn("asked", chat.tool({"action": "list"}, session_id=session))
        self.assertIsNone(recall.before_turn(session_id=session, user_message="Leeds", platform=platform))

    def test_a_prompt_in_a_table_of_its_own_shows_what_a_running_chat_lacks(self) -> None:
        self.assertIn(ENTRY, recall.before_turn(session_id="local-1f", platform="cli")["context"])
        self.assertIsNone(recall.before_turn(session_id="new", platform="cli"))

    def test_the_terminal_is_the_owner_after_a_chat_message(self) -> None:
        self.a_stranger_writes()
        local = SimpleNamespace(platform=SimpleNamespace(value="local"), chat_id="local-1f", user_id="u", chat_type="dm")
        for declared in ({"source": local}, {"platform": "local"}):
            self.assertEqual("asked chat --json -- list ", asyncio.run(chat.command("list", **declared)))
        with bound(PLATFORM="local", CHAT_ID="local-1f", USER_ID="u", CHAT_TYPE="dm"):
            self.assertEqual("asked chat --json -- list ", asyncio.run(chat.command("list")))
            self.assertIn("--json --tool -- list", chat.tool({"action": "list"}, session_id="local-1f"))
            self.assertIn(ENTRY, recall.before_turn(session_id="local-1f", platform="local")["context"])
        self.assertIn("--user=9", asyncio.run(chat.command("list")))

    def test_the_type_of_a_chat_is_taken_from_its_own_variable(self) -> None:
        with bound(PLATFORM="slack", CHAT_ID="C1", USER_ID="U1", CHAT_TYPE="group", KEY="agent:main:slack:dm:C1"):
            self.assertIn("--group", chat.tool({"action": "list"}, session_id="s"))

    def test_a_job_is_told_nothing_by_whichever_sign_it_is_known(self) -> None:
        self.assert_told_nothing("cron_1", "cron")
        self.assert_told_nothing("local-1f", "")
        with bound(PLATFORM="local", CRON_SESSION="1"):
            self.assert_told_nothing("local-1f", "local")
        with bound(PLATFORM="local"), mock.patch.object(asker, "cron_execution", object):
            self.assert_told_nothing("local-1f", "local")

    def test_a_flag_that_a_job_left_in_the_process_silences_no_chat(self) -> None:
        with mock.patch.dict(os.environ, HERMES_CRON_SESSION="1"), bound(PLATFORM="telegram", CHAT_ID="9", USER_ID="9"):
            self.assertIn("--user=9", chat.tool({"action": "list"}, session_id="s"))

    def test_an_isolated_plugin_takes_nobody_for_the_owner(self) -> None:
        with mock.patch.dict(os.environ, HERMES_PLUGIN_HOST_PROCESS="1"):
            self.assertIn("plugins.isolation", asyncio.run(chat.command("list")))
            asker.note_source(event=object())
            self.assert_told_nothing("new", "telegram")

    def test_a_profile_is_not_given_the_variables_of_the_one_that_started_the_gateway(self) -> None:
        def build(*, strip_launch_profile: bool, **_: Any) -> dict[str, str]:
            return {"OF_PROFILE": "work" if strip_launch_profile else "default"}

        with mock.patch("tools.environments.local.build_subprocess_env", build, create=True):
            self.assertEqual("asked chat --json -- list work", asyncio.run(chat.command("list")))


class Memory(unittest.TestCase):
    def test_a_tool_that_lists_patch_is_sent_no_replace(self) -> None:
        (HOME / "memories").mkdir(exist_ok=True)
        (HOME / "memories/USER.md").write_text("Bristol")
        schema = {"parameters": {"properties": {"action": {"enum": ["add", "patch", "remove"]}}}}
        tool = mock.Mock(return_value='{"success": true}')
        with mock.patch.multiple("tools.memory_tool", MEMORY_SCHEMA=schema, memory_tool=tool):
            step = {"action": "replace", "old_text": "Bristol", "content": "Leeds"}
            memory.write({"target": "user", **step}, "Bristol")
            self.assertEqual("patch", tool.call_args.kwargs["action"])
            memory.write({"target": "user", "operations": [dict(step)]}, "Bristol")
            self.assertEqual([{**step, "action": "patch"}], tool.call_args.kwargs["operations"])
            self.assertTrue(memory.write({"target": "user", **step, "content": "Bristol"}, "Bristol")["success"])
            self.assertEqual(2, tool.call_count)


class AdmissionRefused(RuntimeError):
    pass


class Install(unittest.TestCase):
    script = runpy.run_path(str(OPS / "src/main/resources/dreamlog/ops/install/hermes_jobs.py"))

    def enable(self, command: Any) -> None:
        manager = ModuleType("hermes_cli.plugins_admission")
        manager.__spec__ = ModuleSpec(manager.__name__, None)
        with mock.patch("hermes_cli.plugins_cmd.cmd_enable", command), mock.patch.dict(sys.modules, {manager.__name__: manager}):
            self.script["plugin"]({"on": True})

    def test_the_plugin_is_listed_before_a_package_manager_hears_of_it(self) -> None:
        (HOME / "config.yaml").write_text("plugins: {enabled: [other], disabled: [dreamlog]}")
        found: list[Any] = []
        self.enable(lambda *_, **__: found.append(import_module("hermes_cli.config").load_config()["plugins"]))
        self.assertEqual((["other", "dreamlog"], []), (found[0]["enabled"], found[0]["disabled"]))

    def test_a_refusal_gives_its_cause_and_no_password(self) -> None:
        with self.assertRaisesRegex(self.script["Refused"], "^cannot reach https://index.invalid$"):
            self.enable(mock.Mock(side_effect=AdmissionRefused("cannot reach\nhttps://me:secret@index.invalid")))

    def test_a_job_that_takes_wrap_response_is_noticed(self) -> None:
        def create_job(wrap_response: bool = True) -> None: ...

        with mock.patch("cron.jobs.create_job", create_job):
            self.assertIn("wrap_response", self.script["release"]({})["traits"])


if __name__ == "__main__":
    unittest.main()
