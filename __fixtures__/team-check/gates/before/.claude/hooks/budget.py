import json, sys

event = json.load(sys.stdin)
if event["tool_name"] == "TeamCreate":
    sys.exit(2)
