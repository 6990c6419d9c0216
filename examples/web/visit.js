// One model, and roam's camera in it.
import * as THREE from 'three';
import * as roam from 'roam-camera';
import {RoamControls} from 'roam-camera/three';
import {animateHero, hero} from './hero.js';
import {GO_TO, MODES, ORBIT, TOUR} from './modes.js';
import {causeOf, say} from './page.js';

/** @type {roam.Options} */
const SHARED = {digit_keys: 'off', switch_time: 0.9};

// A model whose radius in metres is outside these is walked as if it were the nearest of them.
const SMALLEST = 4, LARGEST = 2000;

export class Visit {
    #stage;
    #planningNews = '';
    #hasTour = false;

    /** What there is to say in place of the mode's hint. */
    news = '';

    /**
     * @param {import('./stage.js').Stage} stage
     * @param {THREE.Object3D} model
     */
    constructor(stage, model) {
        const sphere = new THREE.Box3().setFromObject(model).getBoundingSphere(new THREE.Sphere());
        const unit = sphere.radius / THREE.MathUtils.clamp(sphere.radius, SMALLEST, LARGEST);
        this.#stage = stage;
        this.model = model;
        this.sphere = sphere;
        this.camera = new THREE.PerspectiveCamera(55);
        this.controls = new RoamControls(this.camera, stage.renderer.domElement, {
            scene: model, character: hero, keys: document,
            options: {near: 0, far: 0, fov_axis: 'narrower', unit, ...SHARED, ...MODES[0].options},
        });
        for (const {rig, options} of MODES.slice(1)) this.controls.add(rig, {...SHARED, ...options});
    }

    /** The live mode's id. */
    get mode() {
        return this.controls.shot.rig;
    }

    /** @param {number} mode */
    choose(mode) {
        this.#planningNews = '';
        if (mode === TOUR && !this.#hasTour) this.#planTour();
        else this.controls.switch(mode);
    }

    /**
     * Sends the character to what shows at a point of the view, from -1 to 1 each way. Returns whether anything does.
     * @param {number} x
     * @param {number} y
     * @param {number} flattest the least height of the surface's normal
     */
    goTo(x, y, flattest = -1) {
        const raycaster = new THREE.Raycaster();
        raycaster.setFromCamera(new THREE.Vector2(x, y), this.camera);
        const hit = raycaster.intersectObject(this.model).find(({face}) => face);
        if (!hit?.face || hit.face.normal.clone().transformDirection(hit.object.matrixWorld).y < flattest) return false;
        this.controls.go(hit.point);
        return true;
    }

    /** Sends it to some floor that is in view. */
    goAnywhere() {
        const {randFloatSpread} = THREE.MathUtils;
        for (let tries = 0; tries < 20; tries++) if (this.goTo(randFloatSpread(1.8), randFloatSpread(1.8), 0.9)) return;
    }

    /** Returns whether to draw. */
    update() {
        const hasChanged = this.controls.update(), {shot} = this.controls;
        animateHero(shot, this.mode !== ORBIT && this.mode !== TOUR);
        return this.#markGoal() || hasChanged;
    }

    dispose() {
        this.controls.dispose();
    }

    /** Returns whether the marker has come or gone. */
    #markGoal() {
        const {marker} = this.#stage, {status, end} = this.controls.roam.going(), wasShown = marker.visible;
        marker.visible = status === roam.ROUTE_PLANNING || status === roam.ROUTE_GOING;
        marker.position.copy(end);
        marker.scale.setScalar(hero.scale.x);
        const isStuck = status === roam.ROUTE_NO_WAY && this.mode === GO_TO;
        this.news = this.#planningNews || (isStuck ? 'There is no way on foot, so this is the nearest place.' : '');
        return marker.visible !== wasShown;
    }

    async #planTour() {
        /** @param {number} progress */
        const onProgress = progress => { this.#planningNews = `Planning a tour… ${10 * Math.floor(10 * progress)}%`; };
        try {
            if (await this.controls.tour({onProgress})) this.#hasTour = true;
        } catch (error) {
            say(`There is no tour of this model: ${causeOf(error)}.`);
        }
        this.#planningNews = '';
    }
}
