import json, sys

name = json.load(sys.stdin)["tool_name"]
if name == "Task":
    print("spawn")
if name in ["Bash", "Task"]:
    print("risky")
