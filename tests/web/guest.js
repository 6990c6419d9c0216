// Runs in guest.html. Nothing is drawn, as the controls need no renderer.
import * as THREE from 'three';
import {RoamControls} from 'roam-camera/three';

export {THREE};

/** @type {RoamControls[]} */
export const all = [];
export const counts = {change: 0, start: 0, end: 0, draw: 0};

/** The keys and wheel events that the page has been denied, since the list was last emptied. */
export const /** @type {string[]} */ taken = [];
for (const type of ['keydown', 'wheel'])
    addEventListener(type, event => event.defaultPrevented && taken.push('code' in event ? `${event.code}` : type));

/** @type {(size: [number, number, number], at: [number, number, number]) => THREE.Mesh} */
export function block(size, at) {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    mesh.scale.set(...size);
    mesh.position.set(...at);
    return mesh;
}

/**
 * @param {string} id of a canvas
 * @param {[number, number, number]} position
 * @param {import('roam-camera/three').Settings} [settings]
 * @param {THREE.PerspectiveCamera | THREE.OrthographicCamera} [camera]
 */
export async function attach(id, position, settings, camera = new THREE.PerspectiveCamera(50)) {
    camera.position.set(...position);
    const controls = await RoamControls.create(camera, /** @type {HTMLElement} */ (document.getElementById(id)),
        settings);
    for (const type of /** @type {const} */ (['change', 'start', 'end']))
        controls.addEventListener(type, () => counts[type]++);
    all.push(controls);
    return controls;
}

/** Where each camera is. */
export const eyes = () => all.map(({object}) => ({...object.position}));

/**
 * Runs frames that take no time, with a change to the scene before each. The page's clock stays at the last of them.
 * @param {number} seconds
 * @param {(seconds: number) => void} [animate]
 */
export function run(seconds, animate) {
    const start = performance.now();
    isRunByHand = true;
    for (let frame = 1; frame <= 60 * seconds; frame++) {
        performance.now = () => start + 1000 * frame / 60;
        animate?.(frame / 60);
        for (const controls of all) controls.update();
    }
}
let isRunByHand = false;

(function animate() {
    for (const controls of all) if (!isRunByHand && controls.update()) counts.draw++;
    requestAnimationFrame(animate);
})();
