// Routes and tours in one call. A Planner does the same a little at a time.
import {ERROR_NO_EFFECT, ROUTE_REACHED} from './generated/constants.js';
import {refuse} from './codecs.js';
import {Camera, Mesh, Planner} from './objects.js';
import {RoamError} from './wasm.js';

/** @import {Options} from './generated/options.js' */
/** @import {Route, Vec3Like} from './generated/types.js' */

/**
 * @param {Mesh | Camera} world
 * @param {Options} options
 * @param {(planner: Planner) => void} begin
 */
function planned(world, options, begin) {
    if (!(world instanceof Mesh || world instanceof Camera)) refuse('world', 'a Mesh or a Camera', world);
    if (world instanceof Camera && Object.keys(options).length > 0)
        throw new TypeError(`a camera has its own options, so set ${Object.keys(options).join(', ')} there`);
    const camera = world instanceof Mesh ? new Camera('walk', options) : world;
    let planner;
    try {
        if (world instanceof Mesh) camera.worldMesh(world);
        planner = new Planner(camera);
        begin(planner);
        return planner.plan();
    } finally {
        planner?.dispose();
        if (camera !== world) camera.dispose();
    }
}

/**
 * A way for the eye or, with `walk`, for the feet. It throws if there is none; a Planner gives the nearest.
 *
 * With a mesh, the other settings are options of the rig `walk`, such as `up`, `unit` and `body_radius`. A camera has
 * its own world and options.
 * @param {Mesh | Camera} world
 * @param {Vec3Like} from
 * @param {Vec3Like} to
 * @param {{walk?: boolean} & Options} [settings]
 */
export function route(world, from, to, {walk = false, ...options} = {}) {
    const {status, path, end} = planned(world, options, planner =>
        walk ? planner.planWalk(from, to) : planner.planFlight({position: from, orientation: [0, 0, 0, 0]}, to));
    if (status === ROUTE_REACHED && path) return path;
    path?.dispose();
    const nearest = Object.values(end).map(value => Number(value.toPrecision(6))).join(', ');
    throw new RoamError(`there is no way to the goal; the nearest place is (${nearest})`, ERROR_NO_EFFECT);
}

/**
 * A way through every room that can be reached on foot, or round a model that has none.
 *
 * It chooses where to `stand` at the start, and how many `seconds` to take, unless you do. The rest is as for `route`.
 * @param {Mesh | Camera} world
 * @param {{stand?: Vec3Like, seconds?: number} & Options} [settings]
 */
export function tour(world, {stand, seconds, ...options} = {}) {
    return pathOfTour(planned(world, options, planner => planner.planTour(stand, seconds)));
}

/** @param {Route} tour */
export function pathOfTour({path}) {
    if (!path) throw new RoamError('there is nothing to tour', ERROR_NO_EFFECT);
    return path;
}
