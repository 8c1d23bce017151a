export const tools = ["MultiEdit"];
