import os

if "rm" in os.environ.get("CLAUDE_TOOL_INPUT", ""):
    raise SystemExit(2)
