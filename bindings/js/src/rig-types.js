// The built-in rigs and parts, which go by their names.
import {RIG_TYPE_FUNCTIONS, RIG_TYPE_NAME_OFFSET} from './generated/structs.js';
import {refuse, text} from './codecs.js';
import {wasm} from './wasm.js';

/**
 * The address of each, by its name.
 * @returns {Map<unknown, number>}
 */
export const allTypes = () =>
    new Map(RIG_TYPE_FUNCTIONS.map(name => wasm[name]()).map(type => [text.read(type + RIG_TYPE_NAME_OFFSET), type]));

/** @type {(value: unknown, name: string) => number} */
export function typeNamed(value, name) {
    const types = allTypes();
    return types.get(value) ?? refuse(name, `one of ${[...types.keys()].join(', ')}`, value);
}
