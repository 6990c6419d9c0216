// One call into the library: the memory for its arguments, its callbacks, and its errors.
import * as constants from './generated/constants.js';
import {problem} from './generated/structs.js';
import {textAt} from './codecs.js';
import {Resource, resourceOf} from './handle.js';
import {RoamError, addFunction, allocate, bytesAt, removeFunction, wasm} from './wasm.js';

/** @import {Codec} from './codecs.js' */
/** @import {Handle, Release} from './handle.js' */

/**
 * The innermost call that is running.
 * @type {Call | undefined}
 */
let running;

export class Call {
    /** @type {Release[]} */
    #held = [];
    #problem = 0;

    /**
     * What a callback threw. It waits here, as it must not unwind through C.
     * @type {{error: unknown} | undefined}
     */
    thrown;

    /** @param {Resource} [owner] */
    constructor(owner) {
        this.owner = owner;
        this.self = owner?.address ?? 0;
    }

    /** @param {number} size */
    room(size) {
        const address = allocate(size);
        this.#held.push(() => wasm.free(address));
        return address;
    }

    /**
     * Returns the address of a copy.
     * @param {Codec} codec
     * @param {unknown} value
     * @param {string} name
     */
    copy(codec, value, name) {
        const address = this.room(codec.size);
        codec.write(address, value, name, this);
        return address;
    }

    /**
     * @param {ArrayBufferView} data
     * @param {number} [zeros] after it
     */
    copyBytes(data, zeros = 0) {
        const address = this.room(data.byteLength + zeros);
        bytesAt(address).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
        return address;
    }

    /**
     * @param {string} type
     * @param {unknown} handle
     * @param {string} name
     */
    handle(type, handle, name) {
        const resource = resourceOf(handle, type, name);
        this.#held.push(resource.use());
        return resource.address;
    }

    /**
     * Returns a function pointer. Once a callback has thrown, the rest of the call's are skipped.
     * @param {string} signature as for addFunction
     * @param {(...values: number[]) => unknown} body
     */
    callback(signature, body) {
        const slot = addFunction(signature, guarded(body));
        this.#held.push(() => removeFunction(slot));
        return slot;
    }

    /** Room for a roam_problem, which then explains a failure. */
    problem() {
        return this.#problem = this.room(problem.size);
    }

    /**
     * Returns the status if it is not a failure.
     * @param {number} status
     * @param {string} [cause] for a call that leaves no message
     */
    check(status, cause) {
        if (status >= 0) return status;
        const root = this.owner?.root;
        if (this.#problem) {
            const {cause, line} = problem.read(this.#problem);
            throw new RoamError(cause, status, line);
        }
        if (cause || !root) {
            const codes = Object.entries(constants).filter(([name]) => name.startsWith('ERROR_'));
            throw new RoamError(`${codes.find(([, code]) => code === status)?.[0]}: ${cause}`, status);
        }
        throw new RoamError(textAt(wasm[`${root.prefix}_error`](root.address)), status);
    }

    /**
     * For a function that, like snprintf, returns the size that it needs.
     * @param {(address: number, capacity: number) => number} fill
     */
    filled(fill) {
        const size = this.check(fill(0, 0)), address = this.room(size + 1);
        fill(address, size + 1);
        return bytesAt(address, size).slice();
    }

    /**
     * The same for one that counts in structs.
     * @param {Codec} codec
     * @param {(address: number, capacity: number) => number} fill
     */
    listed(codec, fill) {
        const count = this.check(fill(0, 0)), address = this.room((count + 1) * codec.size);
        const length = Math.min(count, fill(address, count));
        return Array.from({length}, (_, i) => codec.read(address + i * codec.size));
    }

    /**
     * Hands all that the call holds to an object that has borrowed it.
     * @param {string} key
     * @param {Resource} [borrower]
     */
    lend(key, borrower = this.owner) {
        borrower?.borrow(key, this.#held.splice(0));
    }

    /**
     * Takes on an object that the call has made, and that borrows its arguments.
     * @param {string} type
     * @param {number} address
     */
    created(type, address) {
        if (!address)
            this.check(this.#problem ? constants.ERROR_VALUE : constants.ERROR_MEMORY, `no memory for a ${type}`);
        const resource = new Resource(type, address >>> 0, this.owner);
        if (this.owner) this.#held.push(this.owner.use());
        this.lend('arguments', resource);
        return resource;
    }

    end() {
        for (const release of this.#held) release();
    }
}

/** @param {(...values: number[]) => unknown} body */
function guarded(body) {
    return (/** @type {number[]} */ ...values) => {
        const call = running;
        try {
            return call?.thrown ? 0 : body(...values);
        } catch (error) {
            if (call) call.thrown = {error};
            return 0;
        }
    };
}

/**
 * Runs a call that has no object.
 * @template T
 * @param {(call: Call) => T} body
 * @param {Resource} [owner]
 */
export function run(body, owner) {
    const outer = running, call = running = new Call(owner), release = owner?.use();
    try {
        const result = body(call);
        if (call.thrown) throw call.thrown.error;
        return result;
    } catch (error) {
        throw call.thrown ? call.thrown.error : error;
    } finally {
        running = outer;
        call.end();
        release?.();
    }
}

/**
 * Runs a call that leaves its object as it is.
 * @template T
 * @param {Handle} handle
 * @param {string} type
 * @param {(call: Call) => T} body
 */
export function read(handle, type, body) {
    const owner = resourceOf(handle, type);
    return owner.root.being(true, () => run(body, owner));
}

/**
 * Runs a call that may change its object.
 * @template T
 * @param {Handle} handle
 * @param {string} type
 * @param {(call: Call) => T} body
 */
export function change(handle, type, body) {
    if (resourceOf(handle, type).root.isBusy)
        throw new RoamError('a callback cannot change the camera that is calling it', constants.ERROR_STATE);
    return read(handle, type, body);
}
