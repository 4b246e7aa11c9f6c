import { runBulk } from '../disk/bulk.js';
import { readStored, writeStored } from '../disk/stored.js';
import type { Side } from '../reconcile/file-state.js';

/** Paths joined by NUL, and each side's fingerprints as a base64-encoded Float64Array. */
type Packed = Record<'paths' | Side, string>;

/** A fingerprint for each side of many paths. Rows are unpacked lazily, since most launches only compare them. */
export class StatCache {
  private readonly packed: Packed;
  private packedPaths: string[] | undefined;
  private unpacked: Map<string, Record<Side, number>> | undefined;

  constructor(private readonly file: string) {
    this.packed = readStored<Packed>(file) ?? { paths: '', project: '', mirror: '' };
  }

  get isEmpty(): boolean {
    return this.paths.length === 0;
  }

  get rows(): Map<string, Record<Side, number>> {
    if (!this.unpacked) {
      const [project, mirror] = [this.getFingerprints('project'), this.getFingerprints('mirror')];
      this.unpacked = new Map(
        this.paths.map((path, n) => [path, { project: project[n] ?? 0, mirror: mirror[n] ?? 0 }]),
      );
    }
    return this.unpacked;
  }

  /** The paths whose fingerprint below `root` differs from the recorded one. */
  listChangedPaths(side: Side, root: string): string[] {
    const { paths } = this;
    const [now, recorded] = [runBulk({ operation: 'stamp', from: root, paths }), this.getFingerprints(side)];
    return paths.filter((_, n) => now[n] !== recorded[n]);
  }

  save(): void {
    const pack = (side: Side): string => Buffer.from(this.getFingerprints(side).buffer).toString('base64');
    writeStored(this.file, { paths: this.paths.join('\0'), project: pack('project'), mirror: pack('mirror') });
  }

  private get paths(): string[] {
    if (this.unpacked) return [...this.unpacked.keys()];
    this.packedPaths ??= this.packed.paths === '' ? [] : this.packed.paths.split('\0');
    return this.packedPaths;
  }

  private getFingerprints(side: Side): Float64Array {
    if (this.unpacked) return new Float64Array([...this.unpacked.values()].map((row) => row[side]));
    return new Float64Array(new Uint8Array(Buffer.from(this.packed[side], 'base64')).buffer);
  }
}
