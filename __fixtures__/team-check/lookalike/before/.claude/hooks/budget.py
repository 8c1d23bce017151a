import json, sys

if json.load(sys.stdin)["tool_name"] in ("TeamCreate", "Agent"):
    sys.exit(2)
