text = open("SKILL.md").read()
assert "TeamDelete" in text
