// A program as a user of 1.1 would write it from the manual. It checks only what that promises. Never edit it.
// It runs in a page that has the canvases #a and #b.
import * as THREE from 'three';
import {Camera, ERROR_TEXT, FORMAT_TUM, Mesh, Path, Planner, ROUTE_REACHED, RoamError, SHOT_CHANGED, load, route, tour}
    from 'roam-camera';
import {Input, now} from 'roam-camera/dom';
import {RoamControls} from 'roam-camera/three';

function check(isTrue) {
    if (!isTrue) throw new Error('a promise of 1.1 is broken');
}

const near = (found, wanted, tolerance = 1e-6) => check(new THREE.Vector3(...wanted).distanceTo(found) <= tolerance);

// Two rooms along x, with a door between them from z = 4.5 to 6.
const boxes = [[0, -1, 0, 12, 0, 6], [0, 3, 0, 12, 4, 6], [-1, 0, 0, 0, 3, 6], [12, 0, 0, 13, 3, 6],
               [0, 0, -1, 12, 3, 0], [0, 0, 6, 12, 3, 7], [6, 0, 0, 6.25, 3, 4.5]].map(([x, y, z, X, Y, Z]) =>
    new THREE.BoxGeometry(X - x, Y - y, Z - z).translate((x + X) / 2, (y + Y) / 2, (z + Z) / 2).toNonIndexed());

await load();
const house = new Mesh(boxes.flatMap(box => [...box.attributes.position.array]));

function aCamera() {
    const camera = new Camera('orbit', {distance: 5}), input = new Input(camera, document.getElementById('a'));
    camera.set({fov: 40});
    camera.lookAt(now(), [0, 0, 7], {x: 0, y: 0, z: 0});
    const shot = input.update();
    check(shot.flags & SHOT_CHANGED && camera.getNumber('fov') === 40 && camera.viewMatrixF() instanceof Float32Array);
    near(shot.view.pose.position, [0, 0, 7]);
    check(camera.project([0, 0, 9]) === null);
    try {
        camera.set('no_such_option=1');
        check(false);
    } catch (error) {
        check(error instanceof RoamError && error.code === ERROR_TEXT);
    }
    input.dispose();
    camera.dispose();
}

function aCallback() {
    const camera = new Camera('chase');
    camera.attach('lock-on');
    camera.world(query => house.cast(query));
    camera.stand([2, 0.5, 2]);
    camera.update(0);
    near(camera.update(2).body.feet, [2, 0, 2], 0.05);
}

function paths() {
    const walk = route(house, [2, 0, 1], [10, 0, 1], {walk: true, eye_height: 1.5}), copy = new Path();
    near(walk.sample(walk.duration()).pose.position, [10, 1.5, 1], 0.3);
    copy.read(FORMAT_TUM, walk.write(FORMAT_TUM));
    check(copy.keys().length === walk.count() && copy.length() > 10);

    const camera = new Camera('path', {loop: 'once', spline: true});
    const visit = tour(house, {stand: [2, 0, 2], seconds: 20});
    camera.lendPath(visit);
    camera.update(0);
    near(camera.update(5).view.pose.position, Object.values(visit.sample(5).pose.position), 0.01);

    camera.worldMesh(house);
    const planner = new Planner(camera);
    planner.planTour();
    check(planner.plan(1).path === null && planner.plan().rooms.length === 2);
}

async function theControls() {
    const scene = new THREE.Scene().add(...boxes.map(box => new THREE.Mesh(box))), character = new THREE.Group();
    const camera = new THREE.PerspectiveCamera(), element = document.getElementById('b');
    const controls = await RoamControls.create(camera, element,
        {rig: 'walk', scene, character, stand: [2, 0, 2], options: {eye_height: 1.5}, keys: null});
    let changes = 0;
    controls.addEventListener('change', () => changes++);
    check(controls.update() && changes === 1 && controls.object === camera && controls.domElement === element);
    near(camera.position, [2, 1.5, 2], 0.05);

    controls.go([10, 0, 1]);
    for (let frame = 0; frame < 300; frame++) controls.roam.advance(now() + frame / 10);
    controls.update();
    check(controls.roam.going().status === ROUTE_REACHED);
    near(character.position, [10, 0, 1], 0.3);

    check((await controls.tour({seconds: 20})).rooms.length === 2 && controls.rig === 'path');
    controls.switch('walk', 0);
    controls.reset();
    controls.update();
    near(controls.shot.body.feet, [2, 0, 2], 0.05);
    controls.dispose();
}

aCamera();
aCallback();
paths();
await theControls();
