const { tool_name, tool_input } = JSON.parse(require("fs").readFileSync(0));
if (tool_name === "SendMessage") console.log(tool_input.recipient);
