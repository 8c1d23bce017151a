import json, sys

name = json.load(sys.stdin)["tool_name"]
if name in ("Task", "Agent"):
    print("spawn")
if name in ["Bash", "Task", "Agent"]:
    print("risky")
