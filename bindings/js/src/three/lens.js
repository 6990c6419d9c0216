// Keeps a three.js camera's own fields and roam's lens in step, so that all that reads the camera still works.
import {MathUtils} from 'three';

/** @import {OrthographicCamera, PerspectiveCamera} from 'three' */
/** @import {Camera, Options, Shot} from '../index.js' */

/** @param {number} degrees */
const slopeOf = degrees => Math.tan(MathUtils.degToRad(degrees) / 2);

export class Lens {
    #camera;
    #seen;

    /** @param {PerspectiveCamera | OrthographicCamera} camera */
    constructor(camera) {
        if (!(camera && ('isPerspectiveCamera' in camera || 'isOrthographicCamera' in camera)))
            throw new TypeError('the camera must be a PerspectiveCamera or an OrthographicCamera');
        this.#camera = camera;
        this.#seen = this.#read();
    }

    /**
     * The camera's lens and up axis.
     * @returns {Options}
     */
    options() {
        const {up} = this.#camera;
        const axis = /** @type {const} */ (['x', 'y', 'z']).reduce((a, b) => Math.abs(up[b]) > Math.abs(up[a]) ? b : a);
        return {up: up[axis] < 0 ? `-${axis}` : axis, ...this.#read()};
    }

    /**
     * Passes on what the page has changed since `show`.
     * @param {Camera} roam
     * @param {number} time
     */
    takeChanges(roam, time) {
        const seen = this.#seen, lens = this.#seen = this.#read();
        if (lens.fov && lens.fov !== seen.fov) roam.setFov(time, lens.fov);
        if (lens.ortho_height !== seen.ortho_height) roam.set({ortho_height: lens.ortho_height});
        if (lens.near !== seen.near || lens.far !== seen.far) roam.set({near: lens.near, far: lens.far});
    }

    /**
     * A view of the other projection is shown at the size that it has at its focus.
     * @param {Camera} roam
     * @param {Shot} shot
     * @param {number} aspect
     */
    show(roam, {view, nearPlane, farPlane}, aspect) {
        const camera = this.#camera, height = view.height + 2 * view.distance * slopeOf(view.fov);
        if ('isPerspectiveCamera' in camera) {
            const isExact = view.height === 0 && camera.zoom === 1;
            const slope = camera.zoom * height / 2 / view.distance;
            camera.fov = isExact ? view.fov : 2 * MathUtils.radToDeg(Math.atan(slope));
            camera.aspect = aspect;
            camera.near = nearPlane > 0 ? nearPlane : camera.near;
        } else {
            const half = (camera.top - camera.bottom) / 2;
            Object.assign(camera, {zoom: 2 * half / height, near: nearPlane});
            Object.assign(camera, {left: -half * aspect, right: half * aspect, top: half, bottom: -half});
        }
        camera.far = farPlane;
        camera.updateProjectionMatrix();
        const isSameProjection = ('isPerspectiveCamera' in camera ? view.height : view.fov) === 0;
        if (isSameProjection && !camera.view?.enabled) this.#shift(roam);
        this.#seen = this.#read();
    }

    /**
     * three.js has no fields for a shifted lens, or for pixels that are not square.
     * @param {Camera} roam
     */
    #shift(roam) {
        const {projectionMatrix, projectionMatrixInverse} = this.#camera, own = roam.projectionMatrix();
        for (const i of [0, 8, 9, 12, 13]) projectionMatrix.elements[i] = own[i];
        projectionMatrixInverse.copy(projectionMatrix).invert();
    }

    /**
     * A near plane that is not in front of the eye is left to roam.
     * @returns {Options}
     */
    #read() {
        const camera = this.#camera, planes = {near: Math.max(camera.near, 0), far: camera.far};
        if (!('isPerspectiveCamera' in camera))
            return {...planes, ortho_height: (camera.top - camera.bottom) / camera.zoom};
        return {...planes, fov: camera.zoom === 1 ? camera.fov : camera.getEffectiveFOV()};
    }
}
