// Opening a file. The solver's manual describes the format, under "The compact policy".
import { damaged, PolicyError } from "./error.js";

const MAGIC = "ZDPOLICY";
const VERSION = 1;
const HEADER_BYTES = 16;
const LISTS = 11;

/** The CRC-32 of zlib and PNG, which browsers do not offer. */
const CRC_OF_EACH_BYTE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? 0xedb88320 : 0);
  return remainder;
});

/** @type {(bytes: Uint8Array) => number} */
function crc32(bytes) {
  let sum = -1;
  for (const byte of bytes) sum = (sum >>> 8) ^ CRC_OF_EACH_BYTE[(sum ^ byte) & 0xff];
  return ~sum >>> 0;
}

/** @type {(bytes: Uint8Array, start: number, width: number) => number} */
function numberAt(bytes, start, width) {
  if (start + width > bytes.length) throw damaged();
  let number = 0;
  for (let place = start + width - 1; place >= start; place--) number = number * 256 + bytes[place];
  return number;
}

/** A list of numbers, read where it lies. */
export class List {
  /**
   * @param {Uint8Array} bytes
   * @param {number} width
   */
  constructor(bytes, width) {
    this.bytes = bytes;
    this.width = width;
    this.length = bytes.length / width;
  }

  /** @type {(place: number) => number} */
  get(place) {
    return numberAt(this.bytes, place * this.width, this.width);
  }

  /** @type {() => number[]} */
  all() {
    return Array.from({ length: this.length }, (_, place) => this.get(place));
  }

  /** @type {() => string} */
  text() {
    return new TextDecoder().decode(this.bytes);
  }
}

/** @type {(bytes: Uint8Array) => void} */
function checkHeader(bytes) {
  const start = new TextDecoder().decode(bytes.subarray(0, MAGIC.length));
  if (!start || !MAGIC.startsWith(start))
    throw new PolicyError("not-a-policy", "this is not a compact policy");
  const version = numberAt(bytes, 8, 4);
  if (version > VERSION)
    throw new PolicyError("newer-format", `the policy is of format ${version}, which needs a newer reader`);
  if (version === 0 || numberAt(bytes, 12, 4) !== crc32(bytes.subarray(HEADER_BYTES))) throw damaged();
}

/**
 * The lists of a file, in order.
 * @type {(given: Uint8Array) => List[]}
 */
export function listsOf(given) {
  if (!ArrayBuffer.isView(given)) throw new PolicyError("not-a-policy", "a policy is given as a Uint8Array");
  // A copy, since the caller may use its buffer again.
  const bytes = new Uint8Array(given.buffer, given.byteOffset, given.byteLength).slice();
  checkHeader(bytes);
  /** @type {List[]} */
  const lists = [];
  let end = HEADER_BYTES;
  while (lists.length < LISTS) {
    const width = numberAt(bytes, end + 4, 1);
    const start = end + 5;
    end = start + numberAt(bytes, end, 4) * width;
    if (width < 1 || width > 4) throw damaged();
    lists.push(new List(bytes.subarray(start, end), width));
  }
  if (end !== bytes.length) throw damaged();
  return lists;
}
