from claude_agent_sdk import ClaudeAgentOptions, query

options = ClaudeAgentOptions(
    system_prompt={"type": "preset", "preset": "claude_code", "append": RULES},
    max_turns=3,
)
plain = ClaudeAgentOptions(system_prompt={"type": "preset", "preset": "claude_code"})
