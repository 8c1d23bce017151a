from claude_code_sdk import ClaudeCodeOptions

options = ClaudeCodeOptions()
