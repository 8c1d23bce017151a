from claude_agent_sdk import ClaudeAgentOptions, query

options = ClaudeAgentOptions(
    system_prompt={"type": "preset", "preset": "claude_code"},
    max_turns=3,
)
plain = ClaudeAgentOptions(system_prompt={"type": "preset", "preset": "claude_code"})
own = ClaudeAgentOptions(system_prompt=RULES)
