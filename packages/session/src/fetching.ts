// Loaded only on a cache miss. Naming the two functions keeps the rest of the package out of the bundle's chunk.
export { fetchSkills, lockSkills } from '@agentworkforce/packs';
