import { query } from "@anthropic-ai/claude-agent-sdk";

query({ prompt: "Hi", options: { appendSystemPrompt: "Be kind" } });
query({ prompt: "Hi", options: { ...shared, appendSystemPrompt: "Be kind" } });
