import { query } from "@anthropic-ai/claude-agent-sdk";

query({ prompt: "Hi", options: { env: { STAGE: "test" } } });

const env = {
  STAGE: "live",
};
query({ prompt: "Hi", options: { env } });
