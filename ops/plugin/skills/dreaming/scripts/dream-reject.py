#!/usr/bin/env python3
"""The old name of `dreamlog reject`, kept for old prompts and habits."""

import sys

from forward import forward

if __name__ == "__main__":
    sys.exit(forward("reject"))
