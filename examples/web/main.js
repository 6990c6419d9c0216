// roam drives a three.js scene: events go in, and two matrices come out.
import * as THREE from 'three';
import {hero, poseHero} from './hero.js';
import {connectKeys, connectMouse, connectTouch} from './input.js';
import {level, triangles} from './level.js';
import {RoamCamera} from './roam.js';

const RIGS = ['orbit', 'chase', 'walk'];
const DEVICES = matchMedia('(pointer: coarse)').matches ? 0b100 : 0b011; // ROAM_DEVICE_: touch, or mouse and keys

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element('view'));
const now = () => performance.now() / 1000;

// ---- roam ----

export const roam = await RoamCamera.load('roam.wasm');
if (new URLSearchParams(location.search).has('record')) {
    roam.record();
    roam.call('record_line', 'scene level.obj');
}
roam.collideWith(triangles);
roam.call('set', 0, 'fov=55');
roam.call('set_home', [-15, 11, 27, 0, -1, 0, 0, 1, 0]);
roam.call('stand', [0, 0.04, 8], 180);
for (const name of RIGS) {
    const id = roam.add(name);
    element(name).addEventListener('click', () => roam.call('switch', now(), id, 0.8));
}
connectMouse(roam, canvas);
connectKeys(roam);
connectTouch(roam, {canvas, stick: element('stick'), jump: element('jump')});

// ---- three.js ----

const renderer = new THREE.WebGLRenderer({canvas, antialias: true, alpha: true});
renderer.shadowMap.enabled = true;
const sun = new THREE.DirectionalLight(0xfff0d8, 2.1);
sun.position.set(16, 26, 18);
sun.castShadow = true;
sun.shadow.camera = new THREE.OrthographicCamera(-19, 19, 19, -19, 10, 60);
sun.shadow.mapSize.setScalar(2048);
sun.shadow.normalBias = 0.03;
const fill = new THREE.DirectionalLight(0xffe2c4, 0.7);
fill.position.set(-3, 0.5, 1);
const scene = new THREE.Scene().add(level, hero, sun, fill, new THREE.HemisphereLight(0xd6e8ff, 0xc2ad92, 1.6));
const camera = new THREE.Camera();
camera.matrixAutoUpdate = false;

/** @param {import('./roam.js').Frame} frame */
function draw(frame) {
    camera.matrix.fromArray(frame.camera);
    camera.updateMatrixWorld(true);
    camera.projectionMatrix.fromArray(frame.projection);
    poseHero(frame.body);
    renderer.render(scene, camera);
}

// ---- The page ----

let shownRig = 0, wantsPointer = false, isStale = true;

/** @param {number} rig */
function showControls(rig) {
    document.body.dataset.rig = RIGS[rig - 1];
    RIGS.forEach((name, i) => element(name).setAttribute('aria-pressed', String(i === rig - 1)));
    const cells = roam.help(DEVICES).flat().map((text, i) =>
        Object.assign(document.createElement(i % 2 ? 'dd' : 'dt'), {textContent: text}));
    element('controls').replaceChildren(...cells);
    shownRig = rig;
}

function resize() {
    const width = Math.max(innerWidth, 1), height = Math.max(innerHeight, 1);
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(width, height, false);
    roam.call('viewport', width, height);
    isStale = true;
}

function animate() {
    const frame = roam.update(now());
    if (frame.changed || isStale) draw(frame);
    if (frame.rig !== shownRig) showControls(frame.rig);
    if (wantsPointer && !frame.wantsPointer) document.exitPointerLock?.();
    wantsPointer = frame.wantsPointer;
    isStale = false;
    requestAnimationFrame(animate);
}

// A browser may refuse the lock, as it does just after Esc. Dragging works without it.
canvas.addEventListener('click', () => wantsPointer && canvas.requestPointerLock()?.catch(() => {}));
addEventListener('resize', resize);
resize();
animate();
