import { readFileSync } from "node:fs";

const { team_name: team } = JSON.parse(readFileSync(0, "utf8"));
if (team === "release") process.exit(2);
