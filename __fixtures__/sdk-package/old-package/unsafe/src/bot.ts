import { query } from "@anthropic-ai/claude-agent-sdk"; // the SDK

export const plain = (prompt: string) => query({ prompt, options: { systemPrompt: { type: "preset", preset: "claude_code" } } });

export const short = (prompt: string) =>
  query({
    prompt,
    options: {
      systemPrompt: { type: "preset", preset: "claude_code" },
      maxTurns: 3, // keep it short
    },
  });

export const ruled = (prompt: string, rules: string) => query({ prompt, options: { systemPrompt: { type: "preset", preset: "claude_code", append: rules } } });
