import { generateBuiltInPacks } from './build/built-in-packs.js';
import { generateBuiltIns } from './build/built-ins.js';
import { generatePrograms } from './build/programs.js';
import { generateSchemas } from './build/schemas.js';

generateBuiltIns(generateSchemas());
generateBuiltInPacks();
await generatePrograms();
