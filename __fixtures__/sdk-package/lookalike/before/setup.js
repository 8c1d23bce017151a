install("@anthropic-ai/claude-code");
query({ options: { customSystemPrompt: "ours" } });
