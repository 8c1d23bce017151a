#!/usr/bin/env node
import { chunkLoader } from './chunks.js';

chunkLoader(import.meta.dirname).load('main');
