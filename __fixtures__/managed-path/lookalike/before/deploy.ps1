Move-Item "C:\ProgramData\ClaudeCode\*" "C:\Program Files\ClaudeCode"
