from pathlib import Path

print((Path.home() / ".claude" / "teams" / "release").exists())
