from claude_code_sdk import ClaudeCodeOptions, query

options = ClaudeCodeOptions(
    append_system_prompt=RULES,
    max_turns=3,
)
plain = ClaudeCodeOptions()
