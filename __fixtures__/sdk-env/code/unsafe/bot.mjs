import { query } from "@anthropic-ai/claude-agent-sdk";

query({ prompt: "Hi", options: { env: { ...process.env, STAGE: "test" } } });

const env = {
  ...process.env,
  STAGE: "live",
};
query({ prompt: "Hi", options: { env } });
