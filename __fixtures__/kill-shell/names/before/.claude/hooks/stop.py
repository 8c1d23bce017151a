import json, sys

if json.load(sys.stdin)["tool_name"] == "KillShell":
    sys.exit(2)
