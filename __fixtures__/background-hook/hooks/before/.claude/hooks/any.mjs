import { readFileSync } from 'node:fs';

const { tool_name, tool_input } = JSON.parse(readFileSync(0, 'utf8'));
if (tool_name === 'Agent') console.log(tool_input.run_in_background);
