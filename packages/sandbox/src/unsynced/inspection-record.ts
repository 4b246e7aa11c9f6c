import { join } from 'node:path';
import { lstatIfExists } from '../disk/paths.js';
import { readCache, writeStored } from '../disk/stored.js';
import type { Slot } from '../mirror/slot.js';

/** The stamps of the mirror's unsynced files that have been saved or shown to be regenerable. */
export type InspectedFingerprints = Map<string, number>;

export function hasInspectionRecord(slot: Slot): boolean {
  return lstatIfExists(getRecordFile(slot)) !== undefined;
}

export function readInspectionRecord(slot: Slot): InspectedFingerprints {
  return new Map(readCache<{ stamps: [string, number][] }>(getRecordFile(slot))?.stamps);
}

export function writeInspectionRecord(slot: Slot, fingerprints: InspectedFingerprints): void {
  writeStored(getRecordFile(slot), { stamps: [...fingerprints] });
}

function getRecordFile(slot: Slot): string {
  return join(slot.directory, 'inspected.json');
}
