import { readFileSync } from "node:fs";

const input = JSON.parse(readFileSync(0, "utf8"));
// Only spawns matter here.
if (input.tool_name !== "Task" && input.tool_name !== "Agent") process.exit(0);
if (input.cwd && (input.tool_name === "Task" || input.tool_name === "Agent")) console.log("Task");
switch (input.tool_name) {
  case "Agent":
  case "Task":
    break;
}
