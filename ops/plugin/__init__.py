"""Dreamlog's Hermes plugin. It stays thin: Python carries calls, and the program decides."""

from typing import Any

from . import asker, bridge, chat, model, recall


def register(ctx: Any) -> None:
    asker.cron_execution = getattr(ctx, "current_cron_execution", None)
    ctx.register_cli_command("dreamlog-bridge", "Used by Dreamlog", lambda _parser: None, bridge.serve)
    ctx.register_hook("pre_gateway_dispatch", asker.note_source)
    ctx.register_hook("pre_llm_call", recall.before_turn)
    ctx.register_command("dream", chat.command, description="What I have learned", args_hint="[list|why|fix|forget|help]")
    ctx.register_tool(name=chat.SCHEMA["name"], toolset="dreamlog", schema=chat.SCHEMA, handler=chat.tool)
    if hasattr(ctx, "register_auxiliary_task"):
        ctx.register_auxiliary_task(model.SLOT, display_name="Dreamlog", description="reads the chats at night")
