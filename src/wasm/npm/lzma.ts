// Unpacks Igor Pavlov's LZMA, as `xz --format=raw --lzma1=lc=3,lp=0,pb=0` writes it, and only the stream that
// the build made: nothing is checked. It stands in for a library because it is a fifth of the size.

const CONTEXT_BITS = 3;
const PROBABILITY_BITS = 11;
const ADAPTION_BITS = 5;
const CERTAIN = 1 << PROBABILITY_BITS;
const STATES = 12;
/** In the states below this, the last item was a literal. */
const LITERAL_STATES = 7;
const LEAST_MATCH = 2;
/** From this slot on, a distance's middle bits are not modelled. */
const FIRST_DIRECT_SLOT = 14;
const ALIGN_BITS = 4;

/** The chance that a bit is 0, for each of a number of contexts. */
function model(contexts: number): Uint16Array {
  return new Uint16Array(contexts).fill(CERTAIN / 2);
}

class RangeDecoder {
  readonly #input: Uint8Array;
  #next = 5;
  // Both are unsigned, in the bits of a signed integer, on which engines are fastest.
  #range = -1;
  #code: number;

  constructor(input: Uint8Array) {
    this.#input = input;
    this.#code = new DataView(input.buffer, input.byteOffset).getInt32(1);
  }

  bit(chances: Uint16Array, context: number): number {
    const chance = chances[context] as number;
    const bound = Math.imul(this.#range >>> PROBABILITY_BITS, chance);
    const bit = this.#split(bound, (this.#range - bound) | 0);
    chances[context] = bit
      ? chance - (chance >> ADAPTION_BITS)
      : chance + ((CERTAIN - chance) >> ADAPTION_BITS);
    return bit;
  }

  evenBits(count: number): number {
    let value = 0;
    for (let i = 0; i < count; i++) value = 2 * value + this.#split(this.#range >>> 1, this.#range >>> 1);
    return value;
  }

  /** A number, highest bit first, each bit in the context of those before it. */
  tree(chances: Uint16Array, base: number, bits: number): number {
    let node = 1;
    for (let i = 0; i < bits; i++) node = 2 * node + this.bit(chances, base + node);
    return node - (1 << bits);
  }

  reversedTree(chances: Uint16Array, base: number, bits: number): number {
    const reversed = this.tree(chances, base, bits);
    let value = 0;
    for (let i = 0; i < bits; i++) value = 2 * value + ((reversed >> i) & 1);
    return value;
  }

  #split(zeroRange: number, oneRange: number): number {
    const bit = this.#code >>> 0 < zeroRange >>> 0 ? 0 : 1;
    if (bit) this.#code = (this.#code - zeroRange) | 0;
    this.#range = bit ? oneRange : zeroRange;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#code = (this.#code << 8) | (this.#input[this.#next++] as number);
    }
    return bit;
  }
}

/** The model holds two choices, then trees for short, middling and long matches. */
function readLength(input: RangeDecoder, lengths: Uint16Array): number {
  if (!input.bit(lengths, 0)) return input.tree(lengths, 8, 3);
  if (!input.bit(lengths, 1)) return 8 + input.tree(lengths, 16, 3);
  return 16 + input.tree(lengths, 256, 8);
}

/** After a match, the byte that would have continued it is a context for as long as the bits agree. */
function readLiteral(input: RangeDecoder, literals: Uint16Array, previous: number, expected: number): number {
  const base = 0x300 * (previous >> (8 - CONTEXT_BITS));
  let node = 1;
  for (let shift = 7, agrees = expected >= 0; shift >= 0; shift--) {
    const expectedBit = (expected >> shift) & 1;
    const bit = input.bit(literals, base + (agrees ? (1 + expectedBit) << 8 : 0) + node);
    agrees &&= bit === expectedBit;
    node = 2 * node + bit;
  }
  return node & 0xff;
}

function distanceReader(input: RangeDecoder): (length: number) => number {
  const [slots, nearBits, alignBits] = [model(4 * 64), model(128), model(1 << ALIGN_BITS)];
  return (length) => {
    const slot = input.tree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) << bits;
    if (slot < FIRST_DIRECT_SLOT) return base + input.reversedTree(nearBits, base - slot, bits);
    return (
      base + (input.evenBits(bits - ALIGN_BITS) << ALIGN_BITS) + input.reversedTree(alignBits, 0, ALIGN_BITS)
    );
  };
}

export function unpack(packed: Uint8Array, size: number): Uint8Array<ArrayBuffer> {
  const input = new RangeDecoder(packed);
  const output = new Uint8Array(size);
  const readDistance = distanceReader(input);
  const [isMatch, isRepeat, isLong, isOlder] = [
    model(STATES),
    model(STATES),
    model(STATES),
    model(3 * STATES),
  ];
  const [literals, matchLengths, repeatLengths] = [model(0x300 << CONTEXT_BITS), model(512), model(512)];
  const recent = [0, 0, 0, 0]; // distances less one, the latest first
  let state = 0;

  for (let end = 0; end < size;) {
    const afterLiteral = state < LITERAL_STATES;
    if (!input.bit(isMatch, state)) {
      const expected = afterLiteral ? -1 : (output[end - 1 - (recent[0] as number)] as number);
      output[end] = readLiteral(input, literals, end > 0 ? (output[end - 1] as number) : 0, expected);
      end++;
      state = Math.max(state - (state < 10 ? 3 : 6), 0);
      continue;
    }

    let length = 1;
    let age = 0;
    let distance: number;
    if (input.bit(isRepeat, state)) {
      while (age < 3 && input.bit(isOlder, age * STATES + state)) age++;
      distance = recent[age] as number;
      if (age > 0 || input.bit(isLong, state)) length = LEAST_MATCH + readLength(input, repeatLengths);
      state = !afterLiteral ? 11 : length === 1 ? 9 : 8;
    } else {
      length = LEAST_MATCH + readLength(input, matchLengths);
      distance = readDistance(length - LEAST_MATCH);
      age = 3;
      state = afterLiteral ? 7 : 10;
    }
    for (; age > 0; age--) recent[age] = recent[age - 1] as number;
    recent[0] = distance;
    for (; length > 0; length--, end++) output[end] = output[end - 1 - distance] as number;
  }
  return output;
}
