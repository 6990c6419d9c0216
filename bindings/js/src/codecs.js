// How each type of C is checked, written to the library's memory and read back.
import {bytesAt, heap} from './wasm.js';

/** @import {Call} from './call.js' */

/**
 * @typedef {object} Codec
 * @property {number} size in bytes
 * @property {(address: number) => any} read
 * @property {(address: number, value: any, name: string, call: Call) => void} write `name` is for errors
 */

/** @typedef {typeof Float64Array | typeof Float32Array | typeof Uint32Array | typeof Uint8Array} Typed */

/**
 * @param {string} name
 * @param {string} kind
 * @param {unknown} value
 * @returns {never}
 */
export function refuse(name, kind, value) {
    const found = typeof value === 'string' ? JSON.stringify(value) : Object(value) === value ? '' : String(value);
    throw new TypeError(`${name} must be ${kind}${found && `, not ${found}`}`);
}

// ---- Numbers ----

/**
 * @param {number} size
 * @param {string} kind
 * @param {(value: any) => boolean} fits
 * @param {Codec['read']} read
 * @param {(address: number, value: any) => void} store
 * @param {(value: any) => number | bigint} convert
 */
function scalar(size, kind, fits, read, store, convert = Number) {
    /** @type {(value: unknown, name: string) => number | bigint} */
    const pass = (value, name) => fits(value) ? convert(value) : refuse(name, kind, value);
    /** @type {Codec['write']} */
    const write = (address, value, name) => store(address, pass(value, name));
    return {size, read, write, pass};
}

/** @param {unknown} value */
const isNumber = value => typeof value === 'number';

export const double = scalar(8, 'a number', isNumber,
    at => heap().getFloat64(at, true), (at, value) => heap().setFloat64(at, value, true));
export const float = scalar(4, 'a number', isNumber,
    at => heap().getFloat32(at, true), (at, value) => heap().setFloat32(at, value, true));
export const int32 = scalar(4, 'an integer of 32 bits', value => isNumber(value) && (value | 0) === value,
    at => heap().getInt32(at, true), (at, value) => heap().setInt32(at, value, true));
export const uint32 = scalar(4, 'an integer from 0, of 32 bits', value => isNumber(value) && value >>> 0 === value,
    at => heap().getUint32(at, true), (at, value) => heap().setUint32(at, value, true));
export const int64 = scalar(8, 'an integer', Number.isSafeInteger,
    at => Number(heap().getBigInt64(at, true)), (at, value) => heap().setBigInt64(at, value, true), BigInt);
export const bool = scalar(1, 'true or false', value => typeof value === 'boolean',
    at => heap().getUint8(at) !== 0, (at, value) => heap().setUint8(at, value));

/**
 * @param {Typed} Kind
 * @param {any} values
 * @param {string} name
 * @param {number} group its length must be a multiple of this
 */
export function typed(Kind, values, name, group = 1) {
    if (!Array.isArray(values) && !(ArrayBuffer.isView(values) && 'length' in values)) refuse(name, 'an array', values);
    const numbers = /** @type {number[]} */ (values);
    if (numbers.length % group !== 0) refuse(`the length of ${name}`, `a multiple of ${group}`, numbers.length);
    if (values instanceof Kind) return values;
    const copy = new Kind(numbers), isWhole = Kind === Uint32Array || Kind === Uint8Array;
    if (!isWhole && !Array.isArray(values)) return copy;
    const bad = numbers.findIndex((value, i) => isWhole ? value !== copy[i] : !isNumber(value));
    if (bad >= 0) refuse(`${name}[${bad}]`, isWhole ? 'a whole number in range' : 'a number', numbers[bad]);
    return copy;
}

/** @type {(Kind: Typed, length: number) => Codec} */
export const numbers = (Kind, length) => ({
    size: length * Kind.BYTES_PER_ELEMENT,
    read: at => new Kind(bytesAt(at, length * Kind.BYTES_PER_ELEMENT).slice().buffer),
    write(at, value, name) {
        const values = typed(Kind, value, name);
        if (values.length !== length) refuse(`the length of ${name}`, String(length), values.length);
        bytesAt(at).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
    },
});

// ---- Text ----

const encoder = new TextEncoder(), decoder = new TextDecoder(), pieceDecoder = new TextDecoder();

/** @param {Uint8Array} bytes */
export const decode = bytes => decoder.decode(bytes);

/** @type {(address: number, length: number) => string} */
export const pieceAt = (address, length) => pieceDecoder.decode(bytesAt(address >>> 0, length), {stream: true});

/** @param {number} address of a terminated string */
export function textAt(address) {
    const bytes = bytesAt(address >>> 0);
    return decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** @type {(value: unknown, name: string) => Uint8Array} */
export function bytesOf(value, name) {
    if (typeof value === 'string') return encoder.encode(value);
    return value instanceof Uint8Array ? value : refuse(name, 'a string or a Uint8Array', value);
}

/** @type {(value: unknown, name: string, call: Call) => number} */
export function copyText(value, name, call) {
    if (typeof value !== 'string' || value.includes('\0')) refuse(name, 'a string with no NUL in it', value);
    return call.copyBytes(encoder.encode(value), 1);
}

/**
 * Takes the library's text, or an object such as `{distance: 5}`, whose values can never become other options.
 * @type {typeof copyText}
 */
export function copyOptions(options, name, call) {
    if (typeof options !== 'object' || options === null) return copyText(options, name, call);
    const words = Object.entries(options).filter(([, value]) => value !== undefined).map(([key, value]) => {
        const word = `${key}=${value}`;
        return /^[^\s=#]+=[^\s=#]+$/.test(word) ? word : refuse(`${name}.${key}`, 'a number or one word', value);
    });
    return copyText(words.join(' '), name, call);
}

/** @type {(length: number) => Codec} */
export const characters = length => ({
    size: length,
    read: textAt,
    write: (at, value, name) => void encoder.encodeInto(decode(bytesOf(value, name)), bytesAt(at, length - 1)),
});

// ---- Pointers, arrays and structs ----

/**
 * @param {(address: number) => unknown} read
 * @param {(value: any, name: string, call: Call) => number} copy
 * @returns {Codec}
 */
export const pointer = (read, copy) => ({
    size: 4,
    read: at => uint32.read(at) ? read(uint32.read(at)) : null,
    write: (at, value, name, call) => uint32.write(at, value === null ? 0 : copy(value, name, call), name, call),
});

export const text = pointer(textAt, copyText);
export const options = pointer(textAt, copyOptions);

/** @param {Codec} codec */
export const pointerTo = codec => pointer(codec.read, (value, name, call) => call.copy(codec, value, name));

/** @param {Typed} Kind */
export const pointerToNumbers = Kind =>
    pointer(Number, (value, name, call) => call.copyBytes(typed(Kind, value, name)));

/** @param {string} type */
export const handle = type => pointer(Number, (value, name, call) => call.handle(type, value, name));

/** @type {(codec: Codec, length: number) => Codec} */
export const array = (codec, length) => ({
    size: length * codec.size,
    read: at => Array.from({length}, (_, i) => codec.read(at + i * codec.size)),
    write(at, values, name, call) {
        if (!Array.isArray(values) || values.length !== length) refuse(name, 'an array', values);
        for (let i = 0; i < length; i++) codec.write(at + i * codec.size, values[i], `${name}[${i}]`, call);
    },
});

/**
 * A pointer to items that are counted by a field which lies `offset` bytes after it.
 * @type {(codec: Codec, offset: number) => Codec}
 */
export const counted = (codec, offset) => ({
    size: 4,
    read: at => array(codec, int32.read(at + offset)).read(uint32.read(at)),
    write(at, values, name, call) {
        uint32.write(at, call.copy(array(codec, values.length), values, name), name, call);
        int32.write(at + offset, values.length, name, call);
    },
});

/**
 * A `vector` may be given as an array too. A `sized` struct has its size first, and is a bag of settings, in which an
 * unknown name is a mistake.
 * @param {'vector' | 'sized' | 'plain'} kind
 * @param {number} size
 * @param {[name: string, offset: number, codec: Codec, absent?: unknown][]} fields `absent` stands in for a field that
 *     is left out: null leaves it 0, and with none the field is required
 * @returns {Codec}
 */
export const struct = (kind, size, fields) => ({
    size,
    read(at) {
        /** @type {Record<string, unknown>} */
        const value = {};
        for (const [key, offset, codec] of fields) value[key] = codec.read(at + offset);
        return value;
    },
    write(at, value, name, call) {
        if (typeof value !== 'object' || value === null) refuse(name, 'an object', value);
        const isList = kind === 'vector' && 'length' in value && typeof value.length === 'number';
        if (isList && value.length !== fields.length) refuse(`the length of ${name}`, `${fields.length}`, value.length);
        if (kind === 'sized') {
            const unknown = Object.keys(value).find(key => !fields.some(field => field[0] === key));
            if (unknown) throw new TypeError(`${name} has no field ${unknown}`);
            uint32.write(at, size, name, call);
        }
        fields.forEach(([key, offset, codec, absent], i) => {
            const given = value[isList ? i : key] ?? absent;
            if (given !== null) codec.write(at + offset, given, `${name}.${key}`, call);
        });
    },
});
