Copy-Item policy.json "C:\ProgramData\ClaudeCode\managed-settings.json"
