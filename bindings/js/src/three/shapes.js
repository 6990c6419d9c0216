// From three.js's geometries to roam's meshes.
import {Box3, Matrix4, Quaternion, Vector3} from 'three';
import {Mesh} from '../index.js';

/** @import {BufferAttribute, BufferGeometry} from 'three' */

/** @typedef {{edition: Edition, matrix: Matrix4}} Placed */
/** @typedef {{mesh: Mesh, edition: Edition, stretch: Matrix4, key: string, users: number}} Shape */

// Turning an object changes the last digits of its scale, which is no reason for a new mesh.
const SCALE_TOLERANCE = 1e-4;

/** @type {WeakMap<BufferGeometry, Edition>} */
const latestEditions = new WeakMap();
let editionCount = 0;

/** @param {BufferGeometry} geometry */
const versionOf = ({attributes: {position}}) => 'data' in position ? position.data.version : position.version;

/** A geometry's triangles, for as long as they stay the same. */
export class Edition {
    id = ++editionCount;
    #version;
    #indexVersion;
    #range;

    /** @param {BufferGeometry} geometry */
    static of(geometry) {
        let edition = latestEditions.get(geometry);
        if (!edition || !edition.#describes(geometry)) latestEditions.set(geometry, edition = new Edition(geometry));
        return edition;
    }

    /** @param {BufferGeometry} geometry */
    constructor(geometry) {
        const {index, attributes: {position}, drawRange} = geometry;
        this.position = /** @type {BufferAttribute} */ (position);
        this.index = index;
        this.#version = versionOf(geometry);
        this.#indexVersion = index?.version;
        this.#range = {...drawRange};

        /** The first corner that is drawn: a place in the index, if there is one. */
        this.start = drawRange.start;
        const end = Math.min((index ?? position).count, drawRange.start + drawRange.count);
        this.triangleCount = Math.floor(Math.max(end - drawRange.start, 0) / 3);

        /** The geometry's own may be out of date, and is not ours to change. */
        this.box = new Box3().setFromBufferAttribute(this.position);
    }

    /** @param {BufferGeometry} geometry */
    #describes(geometry) {
        const {index, attributes, drawRange} = geometry;
        return attributes.position === this.position && versionOf(geometry) === this.#version &&
            index === this.index && index?.version === this.#indexVersion &&
            drawRange.start === this.#range.start && drawRange.count === this.#range.count;
    }
}

/** @param {Iterable<Placed>} pieces */
export const trianglesIn = pieces => [...pieces].reduce((sum, {edition}) => sum + edition.triangleCount, 0);

/**
 * One mesh of all those triangles, as they are placed.
 * @param {Placed[]} pieces
 */
export function bake(pieces) {
    const vertices = new Float64Array(3 * pieces.reduce((sum, {edition}) => sum + edition.position.count, 0));
    const corners = new Uint32Array(3 * trianglesIn(pieces)), vertex = new Vector3();
    let first = 0, corner = 0;
    for (const {edition: {position, index, start, triangleCount}, matrix} of pieces) {
        for (let i = 0; i < position.count; i++)
            vertex.fromBufferAttribute(position, i).applyMatrix4(matrix).toArray(vertices, 3 * (first + i));
        for (let i = start; i < start + 3 * triangleCount; i++) corners[corner++] = first + (index ? index.getX(i) : i);
        first += position.count;
    }
    return new Mesh(vertices, corners);
}

/**
 * Splits a matrix into a pose, which a mover can have, and the scale and shear that have to be baked into its mesh.
 * @param {Matrix4} matrix
 */
export function split(matrix) {
    const position = new Vector3(), orientation = new Quaternion(), scale = new Vector3();
    matrix.decompose(position, orientation, scale);
    if (!Number.isFinite(orientation.lengthSq())) orientation.identity();
    const back = new Matrix4().makeRotationFromQuaternion(orientation.normalize().clone().invert());
    return {pose: {position, orientation}, stretch: back.multiply(matrix.clone().setPosition(0, 0, 0))};
}

/** @type {(a: Matrix4, b: Matrix4) => boolean} */
export function isSameStretch(a, b) {
    const tolerance = SCALE_TOLERANCE * a.getMaxScaleOnAxis();
    return a.elements.every((value, i) => Math.abs(value - b.elements[i]) <= tolerance);
}

/** The meshes of movers. Those of one geometry and scale share one. */
export class Shapes {
    /** @type {Map<string, Shape>} */
    #all = new Map();

    /**
     * @param {Edition} edition
     * @param {Matrix4} stretch
     */
    take(edition, stretch) {
        const step = 2 ** Math.floor(Math.log2(SCALE_TOLERANCE * stretch.getMaxScaleOnAxis() / 2));
        const key = `${edition.id} ${step} ${stretch.elements.map(value => Math.round(value / step))}`;
        const shape = this.#all.get(key) ?? {mesh: bake([{edition, matrix: stretch}]), edition, stretch, key, users: 0};
        this.#all.set(key, shape);
        shape.users++;
        return shape;
    }

    /** @param {Shape} shape */
    drop(shape) {
        if (--shape.users > 0) return;
        shape.mesh.dispose();
        this.#all.delete(shape.key);
    }

    dispose() {
        for (const {mesh} of this.#all.values()) mesh.dispose();
        this.#all.clear();
    }
}
