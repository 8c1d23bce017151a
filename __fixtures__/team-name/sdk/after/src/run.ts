import { query } from "@anthropic-ai/claude-agent-sdk";

const spawn = {
  subagent_type: "Explore",
  // which team
  name: "scout", // who
  prompt: "Map it",
};
export const row = { team_name: "Rovers", name: "Kim" };
export const run = () => query({ prompt: JSON.stringify(spawn) });
