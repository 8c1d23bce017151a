import { query } from "@anthropic-ai/claude-agent-sdk";

query({ prompt: "Hi", options: { systemPrompt: { type: "preset", preset: "claude_code", append: "Be kind" } } });
query({ prompt: "Hi", options: { ...shared, appendSystemPrompt: "Be kind" } });
