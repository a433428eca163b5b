"""Runs Hermes's real gateway with a platform of the tests' own, `testchat`.

Each line of input is a list of messages that arrive together, or {"tick": SCRIPT}. Each is answered with a line of
all that the gateway sent meanwhile.
"""

import asyncio
import json
import sys
from importlib import import_module
from itertools import count
from typing import Any

import drive

base: Any = import_module("gateway.platforms.base")
config: Any = import_module("gateway.config")
registry: Any = import_module("gateway.platform_registry")
sent: list[dict[str, str]] = []
numbers = count(1)


class Chat(base.BasePlatformAdapter):  # type: ignore[misc]
    async def connect(self, **_: Any) -> bool:
        self._mark_connected()
        return True

    async def disconnect(self) -> None:
        self._mark_disconnected()

    async def send(self, chat_id: str, content: str, *_: Any, **__: Any) -> Any:
        sent.append({"chat": chat_id, "text": content})
        return base.SendResult(success=True, message_id=str(next(numbers)))

    async def get_chat_info(self, chat_id: str) -> dict[str, str]:
        return {"name": chat_id, "type": "dm"}

    async def receive(self, chat: str, user: str, name: str, text: str) -> None:
        source = self.build_source(chat, chat_type="dm" if chat == user else "group", user_id=user, user_name=name)
        await self.handle_message(base.MessageEvent(text=text, source=source, message_id=str(next(numbers))))


def tick(script: str, adapters: Any, loop: Any) -> None:
    jobs = import_module("cron.jobs")
    for job in jobs.list_jobs():
        if job["script"] == script:
            jobs.trigger_job(job["id"])
    import_module("cron.scheduler").tick(verbose=False, adapters=adapters, loop=loop)


async def serve() -> None:
    entry = registry.PlatformEntry(
        name="testchat",
        label="Test chat",
        adapter_factory=lambda settings: Chat(settings, config.Platform("testchat")),
        check_fn=lambda: True,
        allowed_users_env="TESTCHAT_ALLOWED_USERS",
        cron_deliver_env_var="TESTCHAT_HOME_CHANNEL",
    )
    registry.platform_registry.register(entry)
    runner = import_module("gateway.run").GatewayRunner()
    await runner.start()
    chat = runner.adapters[config.Platform("testchat")]
    while line := await asyncio.to_thread(sys.stdin.readline):
        request = json.loads(line)
        if "tick" in request:
            await asyncio.to_thread(tick, request["tick"], runner.adapters, asyncio.get_running_loop())
        else:
            await asyncio.gather(*(chat.receive(**message) for message in request))
        while chat._active_sessions:
            await asyncio.sleep(0.02)
        # A current gateway turns sys.stdout into stderr.
        print("\n" + json.dumps({"sent": sent}), file=sys.__stdout__, flush=True)
        sent.clear()
    await runner.stop()


if __name__ == "__main__":
    drive.switch_off_catalogues()
    asyncio.run(serve())
