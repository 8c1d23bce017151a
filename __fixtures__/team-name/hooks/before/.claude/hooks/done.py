import json, sys

data = json.load(sys.stdin)
if data.get("team_name", "").startswith("release-"):
    sys.exit(2)
