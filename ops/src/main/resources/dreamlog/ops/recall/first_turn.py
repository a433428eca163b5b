"""Runs the plugin's recall without Hermes. Its code and its file come on stdin, so that no private text touches the disk."""

import json
import sys
from types import ModuleType


def main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    package = sys.modules["plugin"] = ModuleType("plugin")
    package.__path__ = []
    for name, source in request["modules"].items():
        module = sys.modules["plugin." + name] = ModuleType("plugin." + name)
        module.__package__ = "plugin"
        exec(source, module.__dict__)  # noqa: S102 - our own files.
    told = sys.modules["plugin.recall"].first_turn(request["file"].encode(), request["place"], request["message"], request["now"])
    print(json.dumps(told))


if __name__ == "__main__":
    main()
