from claude_code_sdk import ClaudeCodeOptions, query

options = ClaudeCodeOptions(
    max_turns=3,
)
plain = ClaudeCodeOptions()
own = ClaudeCodeOptions(system_prompt=RULES)
