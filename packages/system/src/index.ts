export { copyFile, copyTree } from './copy.js';
