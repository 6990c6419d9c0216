// Where the controls start: home is where the page has put its camera.
import {MathUtils, Vector3} from 'three';
import {now} from '../dom/index.js';
import {NEEDS_BODY} from '../index.js';
import {poseOf} from './poses.js';

/** @import {Box3, Object3D} from 'three' */
/** @import {Camera, Vec3Like} from '../index.js' */

// A camera that looks this near the origin, in radians, is looking at it.
const AIM_TOLERANCE = 1e-3;

/** @type {(point: Vec3Like) => Vec3Like} */
const copyOf = point => 'x' in point ? {x: point.x, y: point.y, z: point.z} : Array.from(point);

export class Start {
    #pose;
    #target;
    #stand;

    /**
     * @param {Object3D} camera
     * @param {{target?: Vec3Like, stand?: Vec3Like}} settings
     */
    constructor(camera, {target, stand}) {
        this.#pose = poseOf(camera);
        this.#target = target && copyOf(target);
        this.#stand = stand && copyOf(stand);
    }

    /**
     * If nobody has placed the camera, roam frames the scene, or finds a floor.
     * @param {Camera} roam
     * @param {Box3} bounds
     */
    makeHome(roam, bounds) {
        const {position: eye, orientation} = this.#pose, isTurned = Math.abs(orientation.w) !== 1;
        const {side, front, up} = roam.localAxes(eye);
        const ahead = isTurned ? new Vector3(0, 0, -1).applyQuaternion(orientation) : new Vector3().copy(front);
        if (this.#stand) roam.stand(this.#stand, MathUtils.radToDeg(Math.atan2(ahead.dot(side), -ahead.dot(front))));
        if (eye.lengthSq() === 0 && !isTurned && !this.#target) return;

        // As under OrbitControls, a camera that has only been moved looks at the origin. Another keeps its direction.
        const keepsDirection = isTurned || (roam.rigNeeds() & NEEDS_BODY) !== 0;
        const centre = this.#target ?? (keepsDirection ? centreAlong(eye, ahead, bounds) : new Vector3());
        roam.setHome({eye, centre, up});
        if (this.#stand || roam.rigName() !== 'walk') return;

        // Left to itself, the character would start under the centre and not under the eye.
        roam.update(now());
        roam.lookAt(now(), eye, centre);
        const {body} = roam.update(now());
        if (body) roam.stand(body.feet, body.heading);
    }
}

/** @type {(eye: Vector3, ahead: Vector3, bounds: Box3) => Vector3} */
function centreAlong(eye, ahead, bounds) {
    if (ahead.angleTo(eye.clone().negate()) < AIM_TOLERANCE) return new Vector3();
    const depth = bounds.getCenter(new Vector3()).sub(eye).dot(ahead);
    return eye.clone().addScaledVector(ahead, depth > 0 ? depth : 1);
}
