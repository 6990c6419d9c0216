// Who keeps what alive. C borrows meshes, paths, arrays and callbacks, so each is freed only when its last user is.
import {wasm} from './wasm.js';

/** @typedef {() => void} Release */

/** One of the library's objects. Its handle is one user, and so is each object or running call that borrows it. */
export class Resource {
    #users = 1;
    /** @type {Map<string, Release[]>} */
    #borrowed = new Map();

    /** A call on it is running, so a callback must not change it. */
    isBusy = false;

    /**
     * @param {string} type its name in C
     * @param {number} address
     * @param {Resource} [parent] what it works in, and where its errors are
     */
    constructor(type, address, parent) {
        this.type = type;
        this.prefix = type === 'roam_camera' ? 'roam' : type;
        this.address = address;
        /** @type {Resource} */
        this.root = parent ?? this;
    }

    /**
     * Runs something with `isBusy` at that value.
     * @template T
     * @param {boolean} isBusy
     * @param {() => T} body
     */
    being(isBusy, body) {
        const wasBusy = this.isBusy;
        this.isBusy = isBusy;
        try {
            return body();
        } finally {
            this.isBusy = wasBusy;
        }
    }

    /** @returns {Release} */
    use() {
        this.#users++;
        return () => this.release();
    }

    release() {
        if (--this.#users > 0) return;
        wasm[`${this.prefix}_destroy`](this.address);
        for (const key of this.#borrowed.keys()) this.borrow(key, []);
    }

    /**
     * Keeps things in place of those that it had under that key.
     * @param {string} key
     * @param {Release[]} things
     */
    borrow(key, things) {
        const before = this.#borrowed.get(key) ?? [];
        if (things.length > 0) this.#borrowed.set(key, things);
        else this.#borrowed.delete(key);
        for (const release of before) release();
    }
}

/** @type {WeakMap<Handle, Resource>} */
const resources = new WeakMap();
const forgotten = new FinalizationRegistry((/** @type {Resource} */ resource) => resource.release());

export class Handle {
    /** @param {Resource} resource */
    constructor(resource) {
        resources.set(this, resource);
        forgotten.register(this, resource, this);
    }

    /** Frees it: now or, if something has borrowed it, when that lets go. It cannot be used again. */
    dispose() {
        const resource = resources.get(this);
        resources.delete(this);
        forgotten.unregister(this);
        resource?.release();
    }
}

/**
 * @param {unknown} handle
 * @param {string} type its name in C
 * @param {string} name what the user calls it
 */
export function resourceOf(handle, type, name = `the ${type.replace('roam_', '')}`) {
    const resource = resources.get(/** @type {Handle} */ (handle));
    if (resource?.type === type) return resource;
    const isDisposed = handle instanceof Handle && !resource;
    throw new TypeError(`${name} ${isDisposed ? 'has been disposed of' : `must be a ${type.replace('_', ' ')}`}`);
}
