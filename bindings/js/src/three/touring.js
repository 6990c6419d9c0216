// Plans a tour between a page's frames.
import {now} from '../dom/index.js';
import {Planner, ROUTE_PLANNING} from '../index.js';

/** @import {Camera, Vec3Like} from '../index.js' */

const SLICE = 0.01; // seconds of work at a time
const QUERIES_AT_ONCE = 500;

/**
 * @typedef {object} TourSettings
 * @property {Vec3Like} [stand] A point on the floor to start from; by default it chooses.
 * @property {number} [seconds] How long it is to take; by default it chooses.
 * @property {(progress: number) => void} [onProgress] Hears a guess from 0 to 1, while it is being planned.
 */

/**
 * Returns the plan, or null once it is not wanted.
 * @param {Camera} roam
 * @param {TourSettings} settings
 * @param {() => boolean} isWanted
 */
export async function planTour(roam, {stand, seconds, onProgress, ...unknown}, isWanted) {
    for (const name in unknown) throw new TypeError(`a tour has no setting ${name}`);
    const planner = new Planner(roam);
    try {
        planner.planTour(stand, seconds);
        while (isWanted()) {
            const end = now() + SLICE;
            let route;
            do route = planner.plan(QUERIES_AT_ONCE); while (route.status === ROUTE_PLANNING && now() < end);
            if (route.status !== ROUTE_PLANNING) return route;
            onProgress?.(route.progress);
            await new Promise(resume => setTimeout(resume));
        }
        return null;
    } finally {
        planner.dispose();
    }
}
