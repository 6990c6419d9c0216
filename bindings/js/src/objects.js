// The library's objects. Their methods are generated from the headers, but for the few here.
import {CameraCalls, MeshCalls, PathCalls, PlannerCalls} from './generated/calls.js';
import {LIVE, PATH_SPLINE} from './generated/constants.js';
import * as structs from './generated/structs.js';
import {change, run} from './call.js';
import {array, bytesOf, int64, refuse, textAt, typed} from './codecs.js';
import {resourceOf} from './handle.js';
import {wasm} from './wasm.js';

/** @import {Options, RigName} from './generated/options.js' */
/** @import {Head, Keyframe, KeyframeLike, PathStyleLike, QueryLike, Route, Shot} from './generated/types.js' */

// Beyond this many times its size from 0, a model is stored relative to its middle, so that floats keep its detail.
const FAR_AWAY = 64;

/**
 * @typedef {object} ReplayHost
 * @property {(time: number, shot: Shot) => void} [frame] Gets the shot of each `frame` line.
 * @property {(word: string, rest: string, rig: number) => boolean} [line] Gets each line that the library does not
 *     know, such as `scene`, and returns whether it dealt with it.
 */

/** Timed input in, camera out. Times are seconds on any clock of yours, and angles are degrees. */
export class Camera extends CameraCalls {
    /**
     * @param {RigName} [rig] the first, if any
     * @param {Options | string} [options]
     */
    constructor(rig, options) {
        super(run(call => call.created('roam_camera', wasm.roam_create(0))));
        try {
            if (rig !== undefined) this.add(rig, options);
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    /**
     * Gives a `path` or a `rail` rig a copy of the path, so changing yours later has no effect. null takes it back.
     * @param {Path | null} path
     */
    lendPath(path, rig = LIVE) {
        const copy = path instanceof Path ? path.copy() : null;
        try {
            return super.lendPath(copy ?? path, rig);
        } finally {
            copy?.dispose();
        }
    }

    /**
     * Feeds a trace to a new camera. Returns how many of its lines could have no effect, and were passed over.
     * @param {string | Uint8Array} text
     * @param {ReplayHost} [host] whose callbacks may change the camera
     */
    replay(text, {frame, line} = {}) {
        return change(this, 'roam_camera', call => {
            /** @type {(body: () => unknown) => unknown} */
            const betweenSteps = body => call.owner?.being(false, body);
            const host = call.copy(structs.replayHost, {
                frame: frame && call.callback('idi:', (_, time, shot) =>
                    betweenSteps(() => frame(time, structs.shot.read(shot >>> 0)))),
                line: call.callback('iiiii:i', (_, word, rest, rig) =>
                    betweenSteps(() => Boolean(line?.(textAt(word), textAt(rest), rig)))),
            }, 'host');
            const bytes = bytesOf(text, 'text');
            return call.check(wasm.roam_replay(call.self, call.copyBytes(bytes), bytes.length, host, call.problem()));
        });
    }
}

/**
 * The point that coordinates are stored relative to.
 * @param {ArrayLike<number>[]} lists
 */
function originFor(...lists) {
    const low = [Infinity, Infinity, Infinity], high = low.map(value => -value);
    for (const list of lists) {
        for (let i = 0; i < list.length; i++) {
            if (list[i] < low[i % 3]) low[i % 3] = list[i];
            if (list[i] > high[i % 3]) high[i % 3] = list[i];
        }
    }
    const middle = low.map((value, axis) => value / 2 + high[axis] / 2);
    const size = Math.max(...low.map((value, axis) => high[axis] - value));
    return Math.max(...middle.map(Math.abs)) > FAR_AWAY * size ? middle : [0, 0, 0];
}

/** @type {(list: ArrayLike<number>, origin: number[]) => Float32Array} */
function relativeTo(list, origin) {
    const floats = new Float32Array(list.length);
    for (let i = 0; i < list.length; i++) floats[i] = list[i] - origin[i % 3];
    return floats;
}

/** @type {(query: QueryLike) => QueryLike} */
function withUnitDirection(query) {
    const {x, y, z} = run(call => structs.query.read(call.copy(structs.query, query, 'query'))).direction;
    return {...query, direction: [x, y, z].map(value => value / Math.hypot(x, y, z))};
}

/** Triangles, or a point cloud, that answer a camera's questions about the world. */
export class Mesh extends MeshCalls {
    /**
     * The arrays are copied.
     * @param {ArrayLike<number>} vertices x, y and z for each
     * @param {ArrayLike<number> | null} [indices] three for each triangle; without it, each three vertices in turn
     * @param {object} [more]
     * @param {ArrayLike<number>} [more.points] x, y and z for each point of a cloud, which is seen but is not solid
     * @param {ArrayLike<number>} [more.masks] for each triangle, the MASK_ bits of the queries that it answers
     */
    constructor(vertices = [], indices = null, {points = [], masks, ...unknown} = {}) {
        for (const name in unknown) throw new TypeError(`a mesh has no ${name}`);
        const corners = typed(Float64Array, vertices, 'vertices', indices ? 3 : 9);
        const cloud = typed(Float64Array, points, 'points', 3), origin = originFor(corners, cloud);
        const triples = indices && typed(Uint32Array, indices, 'indices', 3);
        const triangleCount = triples ? triples.length / 3 : corners.length / 9;
        if (masks && masks.length !== triangleCount) refuse('the length of masks', `${triangleCount}`, masks.length);
        const data = {vertices: relativeTo(corners, origin), vertexCount: corners.length / 3, indices: triples,
                      points: relativeTo(cloud, origin), pointCount: cloud.length / 3, triangleCount, masks, origin};
        super(run(call => call.created('roam_mesh',
            wasm.roam_mesh_create(call.copy(structs.meshData, data, 'mesh'), 0, call.problem()))));
    }

    /**
     * What a ray, or a moving sphere, touches first. The direction has any length.
     * @param {QueryLike} query
     */
    cast(query) {
        return super.cast(withUnitDirection(query));
    }

    /**
     * The first triangle on a ray, or point of the cloud within `radius + spread * distance` of it.
     * @param {QueryLike} query
     */
    pick(query) {
        return super.pick(withUnitDirection(query));
    }
}

/** Keyframes, the curve through them, and their files. */
export class Path extends PathCalls {
    /**
     * @param {Iterable<KeyframeLike>} keys
     * @param {PathStyleLike | null} style how it is travelled, in each call that is not given one; also a property
     */
    constructor(keys = [], style = null) {
        super(run(call => call.created('roam_path', wasm.roam_path_create(0))));
        this.style = style;
        for (const key of keys) this.add(key);
    }

    /**
     * The keys in order of time, with unit quaternions.
     * @returns {Keyframe[]}
     */
    keys() {
        return keysAt(resourceOf(this, 'roam_path').address);
    }

    /** @returns {Path} */
    copy() {
        return copyOf(resourceOf(this, 'roam_path').address, this.style && {...this.style});
    }
}

/** @type {(path: number) => Keyframe[]} */
const keysAt = path => array(structs.keyframe, wasm.roam_path_count(path)).read(wasm.roam_path_keys(path) >>> 0);

/** @type {(original: number, style: PathStyleLike | null) => Path} */
function copyOf(original, style) {
    const path = new Path([], style);
    change(path, 'roam_path', call => keysAt(original).forEach(({time}, index) =>
        call.check(wasm.roam_path_copy_key(call.self, time, original, index))));
    return path;
}

/** Finds routes and tours in a camera's world, with its up, `unit`, bounds and character. */
export class Planner extends PlannerCalls {
    /** @param {Camera} camera */
    constructor(camera) {
        super(change(camera, 'roam_camera', call => call.created('roam_planner', wasm.roam_planner_create(call.self))));
    }

    /**
     * Works on until it has asked about that many more queries; 0 is until it is done. However the work is divided,
     * the result is the same. Its `path` is yours, and outlives the planner.
     * @returns {Route}
     */
    plan(queries = 0) {
        return change(this, 'roam_planner', call => {
            const route = structs.route.read(wasm.roam_plan(call.self, int64.pass(queries, 'queries')) >>> 0);
            call.check(route.status);
            return {...route, path: route.path && copyOf(route.path, {flags: PATH_SPLINE})};
        });
    }
}

/**
 * A head at rest with the usual limits, for `turnHead`.
 * @returns {Head}
 */
export function defaultHead() {
    return run(call => {
        const head = call.room(structs.head.size);
        wasm.roam_default_head(head);
        return structs.head.read(head);
    });
}
