import { query } from '@anthropic-ai/claude-code';

query({ prompt: 'Hi' });
