import { query as ask } from '@anthropic-ai/claude-agent-sdk';

const options = { customSystemPrompt: 'Be brief' };
ask({ prompt: 'Hi', options });
