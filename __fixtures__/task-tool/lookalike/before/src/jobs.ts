export const isTask = (job) => job.tool_name === "Task";
