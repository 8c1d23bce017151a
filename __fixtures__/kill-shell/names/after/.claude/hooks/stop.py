import json, sys

if json.load(sys.stdin)["tool_name"] in ("KillShell", "TaskStop"):
    sys.exit(2)
