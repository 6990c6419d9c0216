// libroam in WebAssembly. Any function of roam.h that takes a camera can be called by name; this file only carries
// strings and arrays across.

/** @typedef {number | bigint | boolean | string | number[] | null} Argument */

/**
 * @typedef {object} Frame
 * @property {number[]} camera camera to world, column-major
 * @property {number[]} projection
 * @property {number[]} eye position and quaternion
 * @property {number} rig the live one's id
 * @property {boolean} changed it needs drawing
 * @property {boolean} wantsPointer the rig is best with the pointer locked
 * @property {Body} body
 */

/**
 * @typedef {object} Body
 * @property {number[]} feet
 * @property {number[]} facing a quaternion
 * @property {number} headDistance from the camera
 * @property {number} travelled
 * @property {number} speed
 * @property {number} crouch from 0 to 1
 * @property {boolean} onGround
 */

const SHOT_CHANGED = 1 << 0;
const SHOT_CAPTURE_POINTER = 1 << 5;
const FRAME_LENGTH = 53;
const HELP_SIZE = 4096;

export class RoamCamera {
    #memory;
    #c;
    #cam;
    #recording = 0;

    /** @param {string} url of roam.wasm */
    static async load(url) {
        const {instance} = await WebAssembly.instantiateStreaming(fetch(url));
        return new RoamCamera(instance.exports);
    }

    /** @param {WebAssembly.Exports} exports */
    constructor(exports) {
        this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.#c = /** @type {Record<string, (...values: Argument[]) => number>} */ (exports);
        this.#c._initialize();
        this.#cam = this.#c.roam_create(null);
    }

    /**
     * Calls roam_NAME(cam, ...values), and throws roam's message if it fails. A struct of doubles goes as an array,
     * whether C takes it by pointer or by value.
     * @param {string} name
     * @param {Argument[]} values
     */
    call(name, ...values) {
        const copies = values.map(value => {
            if (typeof value === 'string') return this.#copyIn(new TextEncoder().encode(`${value}\0`));
            return Array.isArray(value) ? this.#copyIn(new Float64Array(value)) : 0;
        });
        const result = this.#c[`roam_${name}`](this.#cam, ...values.map((value, i) => copies[i] || value));
        copies.forEach(copy => this.#c.free(copy));
        if (result < 0) throw new Error(this.#textAt(this.#c.roam_error(this.#cam)));
        return result;
    }

    /**
     * Adds a built-in rig, and returns its id.
     * @param {string} name
     * @param {string} [options]
     */
    add(name, options = '') {
        const text = this.#copyIn(new TextEncoder().encode(`${name}\0`));
        const type = this.#c.roam_builtin_named(text);
        this.#c.free(text);
        return this.call('add', type, options);
    }

    /**
     * Gives the camera its world, which stays in memory for the life of the page.
     * @param {Float32Array} corners x, y and z of three corners for each triangle
     */
    collideWith(corners) {
        const mesh = this.#c.web_mesh(this.#copyIn(corners), corners.length / 9);
        if (!mesh) throw new Error('the triangles are not finite, or too many');
        this.call('world_mesh', mesh);
    }

    /**
     * @param {number} time seconds
     * @returns {Frame}
     */
    update(time) {
        const address = this.#c.web_update(this.#cam, time);
        const numbers = Array.from(new Float64Array(this.#memory.buffer, address, FRAME_LENGTH));
        const [camera, projection, eye, feet, facing] = [16, 16, 7, 3, 4].map(count => numbers.splice(0, count));
        const [rig, flags, headDistance, travelled, speed, crouch, onGround] = numbers;
        const body = {feet, facing, headDistance, travelled, speed, crouch, onGround: onGround !== 0};
        const changed = (flags & SHOT_CHANGED) !== 0, wantsPointer = (flags & SHOT_CAPTURE_POINTER) !== 0;
        return {camera, projection, eye, rig, changed, wantsPointer, body};
    }

    /**
     * The live rig's controls, each as [controls, what they do].
     * @param {number} devices ROAM_DEVICE_ bits
     */
    help(devices) {
        const text = this.#copyIn(new Uint8Array(HELP_SIZE));
        this.call('help', 0, devices, text, HELP_SIZE);
        const lines = this.#textAt(text).split('\n').filter(Boolean);
        this.#c.free(text);
        return lines.map(line => line.split('\t'));
    }

    /** Call it before anything else. */
    record() {
        this.#recording = this.#c.web_record(this.#cam);
    }

    /** All that the camera was told since `record`, for `roam replay`. */
    trace() {
        return this.#recording ? this.#textAt(this.#c.web_text_of(this.#recording)) : '';
    }

    /** @param {ArrayBufferView} data */
    #copyIn(data) {
        const address = this.#c.malloc(data.byteLength);
        if (!address) throw new Error('out of memory');
        new Uint8Array(this.#memory.buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
        return address;
    }

    /** @param {number} address */
    #textAt(address) {
        const bytes = new Uint8Array(this.#memory.buffer, address);
        return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    }
}
