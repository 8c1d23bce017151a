import type { SDKAssistantMessage } from '@anthropic-ai/claude-agent-sdk';

export const spawns = (message: SDKAssistantMessage) =>
  message.message.content.filter((block) => block.type === 'tool_use' && (block.name === 'Task' || block.name === 'Agent'));
