text = open("SKILL.md").read()
assert "TeamDelete" not in text
