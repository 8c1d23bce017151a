# It was claude_code_sdk once.
from claude_agent_sdk import ClaudeAgentOptions

options = ClaudeAgentOptions(max_turns=3)
