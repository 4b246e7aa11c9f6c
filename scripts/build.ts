import './generate.js';
import { bundleCli, bundleSdk, listSdkPackages } from './build/bundles.js';
import { writeDeclarations } from './build/declarations.js';

// With package names as arguments, only those are built.
const isRequested = (name: string): boolean => process.argv.length === 2 || process.argv.includes(name);
const sdks = listSdkPackages().filter(isRequested);

await Promise.all([isRequested('cli') && bundleCli(), ...sdks.map(bundleSdk)]);
if (sdks.length > 0) writeDeclarations(sdks);
