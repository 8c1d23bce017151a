import { query as ask } from '@anthropic-ai/claude-agent-sdk';

const options = { systemPrompt: 'Be brief' };
ask({ prompt: 'Hi', options });
