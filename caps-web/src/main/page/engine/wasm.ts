// The other side of Worker.java and DroppedFile.java.

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Gives Service.java's answer, which is JSON. */
export type Service = (texts: Readonly<Record<string, string>>, file?: Blob) => string;

interface MemoryNeeds {
  readonly min: number;
  readonly dataSize: number;
}

const PIECE_BYTES = 1 << 16;
const MOST_PAGES = 1 << 15;

export async function instantiate(gzippedBase64: string): Promise<Service> {
  const gzipped = atob(gzippedBase64);
  const bytes = new Uint8Array(gzipped.length);
  for (let at = 0; at < bytes.length; at++) {
    bytes[at] = gzipped.charCodeAt(at);
  }
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unzipped).arrayBuffer());
  const [section] = WebAssembly.Module.customSections(module, "teavm.memoryRequirements");
  const needs = JSON.parse(new TextDecoder().decode(section)) as MemoryNeeds;

  let waiting: string[] = [];
  let text = "";
  let given: number[] = [];
  let dropped = bytesOf(new Blob());
  const instance = await WebAssembly.instantiate(module, {
    page: {
      nextText: () => (text = waiting.shift() ?? "").length,
      charAt: (index: number) => text.charCodeAt(index),
      give: (character: number) => given.push(character),
      fileSize: () => dropped.size,
      byteAt: (offset: number) => dropped.at(offset),
    },
    env: { memory: new WebAssembly.Memory({ initial: needs.min, maximum: MOST_PAGES }) },
    teavmDate: { currentTimeMillis: Date.now },
    teavmMemory: {
      notifyHeapResized: () => undefined,
      heapOffset: Math.ceil(needs.dataSize / 256) * 256,
      maxSize: 2 ** 31 - 1,
    },
  });
  const answer = instance.exports.answer as (count: number) => void;

  return (texts, file = new Blob()) => {
    waiting = Object.entries(texts).flat();
    given = [];
    dropped = bytesOf(file);
    answer(waiting.length / 2);
    return new TextDecoder("utf-16").decode(new Uint16Array(given));
  };
}

/** Holds one piece of a file at a time. */
function bytesOf(file: Blob): { size: number; at(offset: number): number | undefined } {
  let start = 0;
  let piece = new Uint8Array();
  return {
    size: file.size,
    at(offset) {
      if (offset < start || offset >= start + piece.length) {
        start = offset;
        const wanted = file.slice(start, start + PIECE_BYTES);
        piece = new Uint8Array(new FileReaderSync().readAsArrayBuffer(wanted));
      }
      return piece[offset - start];
    },
  };
}
