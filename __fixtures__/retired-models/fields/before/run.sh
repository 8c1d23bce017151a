claude --model claude-3-7-sonnet-20250219 -p "Go"
