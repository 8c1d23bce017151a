import { query } from "@anthropic-ai/claude-agent-sdk";

query({ prompt: "Hi", options: { env: { ...inherited, STAGE: "test" } } });
query({ prompt: "Hi", options: { env: { PATH: "/usr/bin" } } });
query({ prompt: "Hi", options: { env: process.env } });
spawn("make", { env: { STAGE: "test" } });
