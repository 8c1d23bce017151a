import { query } from "@anthropic-ai/claude-code"; // the SDK

export const plain = (prompt: string) => query({ prompt });

export const short = (prompt: string) =>
  query({
    prompt,
    options: {
      maxTurns: 3, // keep it short
    },
  });

export const ruled = (prompt: string, rules: string) => query({ prompt, options: { appendSystemPrompt: rules } });
