// Controls for three.js.
import {EventDispatcher, Quaternion, Vector3} from 'three';
import {Input, now} from '../dom/index.js';
import {Camera, ERROR_NO_EFFECT, LIVE, NEEDS_BODY, RoamError, SHOT_CHANGED, SHOT_CUT, load} from '../index.js';
import {pathOfTour} from '../routes.js';
import {Collider} from './collider.js';
import {Lens} from './lens.js';
import {poseOf, setPose} from './poses.js';
import {Start} from './start.js';
import {planTour} from './touring.js';

/** @import {Object3D, OrthographicCamera, PerspectiveCamera} from 'three' */
/** @import {Options, RigName, Shot, Vec3Like} from '../index.js' */

/**
 * @typedef {object} Settings
 * @property {RigName} [rig] The way of moving; by default 'orbit'.
 * @property {Options | string} [options] Of that rig, and of the camera.
 * @property {Object3D} [scene] Its visible meshes are picked and collided with, but for any object whose
 *     `userData.roam` is false, and that object's children. 'mover' there says that it will move, or go.
 * @property {Vec3Like} [target] What the camera looks at when it is home.
 * @property {Vec3Like} [stand] Where the character's feet start. It faces the way that the camera does.
 * @property {Object3D} [follow] What the rigs `follow`, `tracker` and `watch` keep in view.
 * @property {Object3D} [character] Is put where the character of `chase` and `walk` is, with its front along +Z.
 * @property {HTMLElement | Document | null} [keys] Where keys are heard. By default that is the element, while it has
 *     the focus; `document` suits a page that is all canvas, and null is nowhere.
 * @property {(text: string) => void} [record] Gets a trace of all that the camera is told, piece by piece.
 */

/**
 * Drives a three.js camera from the events of an element.
 * @extends {EventDispatcher<{change: {}, start: {}, end: {}}>}
 */
export class RoamControls extends EventDispatcher {
    #input;
    #lens;
    #collider;
    #character;
    #seen = {position: new Vector3(), orientation: new Quaternion(), target: new Vector3()};
    #isDisposed = false;
    #isNew = true;
    #hasSceneChanged = false;
    #wasFollowing = false;

    /** Counts the calls that send the camera somewhere. Each ends the planning of a tour. */
    #orders = 0;

    /**
     * Kept while the scene is empty and the page has not moved the camera, to start again once a model has loaded.
     * @type {Start | null}
     */
    #start = null;

    /** The point in the middle of the view, which an orbit goes round. Change it, and the camera looks there. */
    target = new Vector3();

    /**
     * @param {PerspectiveCamera | OrthographicCamera} camera
     * @param {HTMLElement} element
     * @param {Settings} [settings]
     */
    static async create(camera, element, settings) {
        await load();
        return new RoamControls(camera, element, settings);
    }

    /**
     * For when `load` has been awaited already.
     * @param {PerspectiveCamera | OrthographicCamera} camera
     * @param {HTMLElement} element
     * @param {Settings} [settings]
     */
    constructor(camera, element, settings = {}) {
        super();
        const {rig = 'orbit', options, scene, target, stand, follow, character, keys, record, ...unknown} = settings;
        for (const name in unknown) throw new TypeError(`there is no setting ${name}; a rig's own go in \`options\``);
        this.#lens = new Lens(camera);
        this.#character = character;
        this.object = camera;
        this.domElement = element;

        /** What the rigs that follow something keep in view. */
        this.follow = follow ?? null;

        /** The library's own camera, for everything that is not here. Its times are those of `now`. */
        this.roam = new Camera();
        try {
            if (record) this.roam.record(record);
            this.#collider = new Collider(this.roam, scene, one => [camera, character, this.follow].includes(one));
            this.#collider.update(now());
            this.add(rig, this.#lens.options());
            if (options) this.set(options);
            this.#input = new Input(this.roam, element, {
                keys, onPress: isPressed => this.dispatchEvent({type: isPressed ? 'start' : 'end'})});
            const start = new Start(camera, {target, stand});
            start.makeHome(this.roam, this.#collider.bounds);
            if (scene && this.#collider.isEmpty) this.#start = start;
            if ('isOrthographicCamera' in camera && this.roam.update(now()).view.fov > 0)
                throw new TypeError(`the rig ${rig} needs a PerspectiveCamera`);
        } catch (error) {
            this.dispose();
            throw error;
        }

        /**
         * The latest shot: the view, the character, and SHOT_ flags.
         * @type {Shot}
         */
        this.shot = this.#show(now());
    }

    /** While it is false, every event is the page's. The camera still follows calls. */
    get enabled() {
        return this.#input.enabled;
    }

    set enabled(enabled) {
        this.#input.enabled = enabled && !this.#isDisposed;
    }

    /** The live rig's name. */
    get rig() {
        return /** @type {RigName} */ (this.roam.rigName());
    }

    /** Call it every frame. Returns whether to draw: the view has changed, or one of the scene's meshes has moved. */
    update() {
        if (this.#isDisposed) return false;
        const time = now();
        this.#takeScene(time);
        this.#takeChanges(time);
        this.shot = this.#show(time);
        const hasChanged = this.#isNew || (this.shot.flags & SHOT_CHANGED) !== 0;
        const needsDrawing = hasChanged || this.#hasSceneChanged;
        this.#isNew = this.#hasSceneChanged = false;

        // A saved game comes back with a cut, and with the movers where they were then.
        if (this.shot.flags & SHOT_CUT) this.#collider.restate(time);
        if (hasChanged) this.dispatchEvent({type: 'change'});
        return needsDrawing;
    }

    /**
     * Adds a rig, and returns its id, which is also the digit key that selects it.
     * @param {RigName} rig
     * @param {Options | string} [options]
     */
    add(rig, options) {
        const id = this.roam.add(rig, options);
        this.#keepProjection(id);
        return id;
    }

    /**
     * Makes another rig live, and adds it first if there is none of that name. Returns its id.
     * @param {RigName | number} rig a name or an id
     * @param {number} [seconds] of blending; by default that rig's `switch_time`
     */
    switch(rig, seconds) {
        const id = typeof rig === 'number' ? rig : this.#idOf(rig) || this.add(rig);
        this.roam.switch(now(), id, seconds ?? this.roam.getNumber('switch_time', id));
        this.#orders++;
        return id;
    }

    /**
     * Sets options of a rig, by default the live one, or of the camera.
     * @param {Options | string} options
     */
    set(options, rig = LIVE) {
        this.roam.set(options, rig);
        this.#keepProjection(rig);
    }

    /**
     * Flies or walks to a point, round whatever is in the way.
     * @param {Vec3Like} point
     */
    go(point) {
        this.roam.go(now(), point);
        this.#orders++;
    }

    /**
     * Plans a tour of every room while the page carries on, and then plays it in the rig `path`. Returns the plan as
     * it starts to play, or null if `switch`, `go`, `tour`, `reset` or `dispose` has been called meanwhile.
     * @param {import('./touring.js').TourSettings} [settings]
     */
    async tour(settings = {}) {
        const order = ++this.#orders, isWanted = () => order === this.#orders;
        if (!this.#isDisposed) this.#takeScene(now());
        const route = await planTour(this.roam, settings, isWanted);
        if (!route || !isWanted()) return null;
        const path = pathOfTour(route), id = this.#idOf('path') || this.add('path', {loop: 'once'});
        this.roam.lendPath(path, id);
        this.switch(id);
        this.set({position: 0, paused: false});
        return route;
    }

    /** Makes the present view home. */
    saveState() {
        const {position, orientation} = poseOf(this.object), up = new Vector3(0, 1, 0).applyQuaternion(orientation);
        this.roam.setHome({eye: position, centre: this.target, up});
        if (this.shot.body) this.roam.stand(this.shot.body.feet, this.shot.body.heading);
        this.#start = null;
    }

    /** Goes home. */
    reset(seconds = 0) {
        this.roam.home(now(), seconds);
        this.#orders++;
    }

    /** Frees all that it made, and leaves the element as it was found. */
    dispose() {
        if (this.#isDisposed) return;
        this.#isDisposed = true;
        this.#orders++;
        this.#input?.dispose();
        this.#collider?.dispose();
        this.roam.dispose();
    }

    /**
     * Of the first rig of that name, or 0.
     * @param {RigName} rig
     */
    #idOf(rig) {
        for (let id = 1, name; (name = this.roam.rigName(id)); id++) if (name === rig) return id;
        return 0;
    }

    /**
     * A three.js camera is of one projection for life, so the keys that would change it are left to the page.
     * @param {number} rig
     */
    #keepProjection(rig) {
        const controls = [];
        for (let i = 0, binding; (binding = this.roam.bindingAt(i, rig)); i++)
            if (binding.action === 'projection') controls.push(`${binding.control}=none`);
        if (controls.length > 0) this.roam.bind(controls.join(' '), rig);
    }

    /** @param {number} time */
    #takeScene(time) {
        if (this.#collider.update(time)) this.#hasSceneChanged = true;
        if (!this.#start || this.#collider.isEmpty) return;
        this.#start.makeHome(this.roam, this.#collider.bounds);
        this.#start = null;
        this.roam.home(now());
    }

    /**
     * Passes on what the page has done to the camera, the target and the followed object since the last frame.
     * @param {number} time
     */
    #takeChanges(time) {
        const seen = this.#seen, {position, quaternion} = this.object;
        const isTurned = !quaternion.equals(seen.orientation), isAimed = !this.target.equals(seen.target);
        const isMoved = !position.equals(seen.position);
        this.#note();
        this.#lens.takeChanges(this.roam, time);
        if (this.follow || this.#wasFollowing) this.roam.target(time, this.follow ? poseOf(this.follow) : null);
        this.#wasFollowing = Boolean(this.follow);
        if (!isMoved && !isTurned && !isAimed) return;
        this.#start = null;
        const pose = poseOf(this.object), keepsAim = isAimed || (!isTurned && !(this.roam.rigNeeds() & NEEDS_BODY));
        try {
            if (keepsAim && !pose.position.equals(this.target)) this.roam.lookAt(time, pose.position, this.target);
            else this.roam.setPose(time, pose);
        } catch (error) {
            // A rig that chooses its own view puts the camera back. That is no reason to end the page's loop.
            if (!(error instanceof RoamError && error.code === ERROR_NO_EFFECT)) throw error;
        }
    }

    #note() {
        this.#seen.position.copy(this.object.position);
        this.#seen.orientation.copy(this.object.quaternion);
        this.#seen.target.copy(this.target);
    }

    /** @param {number} time */
    #show(time) {
        const shot = this.#input.update(time);
        setPose(this.object, shot.view.pose.position, shot.view.pose.orientation);
        this.#lens.show(this.roam, shot, this.#input.width / this.#input.height);
        if (shot.body && this.#character) setPose(this.#character, shot.body.feet, shot.body.pose.orientation);
        this.target.copy(shot.focus);
        this.#note();
        return shot;
    }
}
