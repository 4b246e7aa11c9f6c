import { createRewriteError, detectLineEnding } from './user-file.js';

/** OpenPersona's markers, so that either tool replaces the other's block. */
const MARKER = /<!-- OPENPERSONA_([A-Z]+)_(START|END) -->/g;
/** A delimiter is a START marker at the start of a line or an END marker at its end. Other markers are user text. */
const BLOCK_DELIMITER =
  /<!-- OPENPERSONA_([A-Z]+)_(START|END) -->(?:(?<=^[\ufeff \t]*<!-- \w+_START -->)|(?<=_END -->)(?=[ \t]*$))/gm;

/** Replaces or appends each of `blocks` in `original`. Text outside the markers is unchanged. */
export function replaceBlocks(path: string, original: string, blocks: Record<string, string>): string {
  const eol = detectLineEnding(original);
  return Object.entries(blocks).reduce((text, [name, content]) => {
    // Escape markers in `content`, which would otherwise end the block.
    const lines = content ? content.replace(MARKER, '<!-- $1 $2 -->').split(/\r?\n/) : [];
    const inside = eol + lines.map((line) => line + eol).join('');
    const range = findBlocks(path, text).get(name);
    if (range) return text.slice(0, range[0]) + inside + text.slice(range[1]);
    const gap = /(^\ufeff?|\n)$/.test(text) ? '' : eol;
    return `${text}${gap}<!-- OPENPERSONA_${name}_START -->${inside}<!-- OPENPERSONA_${name}_END -->${eol}`;
  }, original);
}

/** Returns each block's content range. Throws on unpaired markers, which make the user's text ambiguous. */
function findBlocks(path: string, text: string): Map<string, [number, number]> {
  const markers = [...text.matchAll(BLOCK_DELIMITER)];
  const blocks = new Map<string, [number, number]>();
  for (let index = 0; index < markers.length; index += 2) {
    const [start, end] = [markers[index] as RegExpExecArray, markers[index + 1]];
    const [marker, name = '', side] = start;
    if (side === 'START' && end?.[1] === name && end[2] === 'END' && !blocks.has(name)) {
      blocks.set(name, [start.index + marker.length, end.index]);
      continue;
    }
    const reason = side === 'END' ? 'has no start' : blocks.has(name) ? 'appears twice' : 'has no end';
    const line = text.slice(0, start.index).split('\n').length;
    throw createRewriteError(path, `the marker ${marker} ${reason}`, {
      line,
      hint: 'Leave one START and one END around the block, each on a line of its own.',
    });
  }
  return blocks;
}
