// RoamControls in a scene that changes.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {openGuest} from './browser.js';
import {apart, assertBetween, assertNear} from './common.js';

test('what comes later is framed, solid or not, and a mesh that is not finite is named', async t => {
    const {guest} = await openGuest(t);
    const found = await guest.evaluate(async ({THREE, attach, block, run}) => {
        const scene = new THREE.Scene(), controls = await attach('a', [0, 0, 5], {scene});
        run(0.1);
        scene.add(new THREE.Points(new THREE.BoxGeometry().translate(7, 0, 0)));
        run(0.1);
        controls.roam.fit(performance.now() / 1000);
        run(0.1);
        const middle = {...new THREE.Vector3(7, 0, 0).project(controls.object)};
        scene.add(Object.assign(block([1, 1, 1], [NaN, 0, 0]), {name: 'lost'}));
        return {middle, error: await Promise.resolve().then(() => run(0.1)).catch(String)};
    });
    assertNear(Math.hypot(found.middle.x, found.middle.y), 0, 0.2);
    assert.match(`${found.error}`, /mesh "lost".*not finite/);
});

test('a model that loads late is stood on, and saveState makes a place home', async t => {
    const {guest} = await openGuest(t);
    const {loaded, saved, away, back} = await guest.evaluate(async ({THREE, attach, block, run}) => {
        const scene = new THREE.Scene().add(new THREE.GridHelper());
        const controls = await attach('a', [2, 4.6, 5], {rig: 'walk', scene});
        /** @type {(work: () => unknown) => import('roam-camera').Vec3} */
        const after = work => (work(), run(4), controls.shot.body?.feet ?? controls.target);
        after(() => {});
        return {loaded: after(() => scene.add(block([20, 1, 20], [0, 2.5, 0]))),
                saved: after(() => controls.go([0, 3, 3])),
                away: after(() => (controls.saveState(), controls.go([2, 3, 3]))),
                back: after(() => controls.reset())};
    });
    assertNear(apart(loaded, {x: 2, y: 3, z: 5}), 0, 0.02);
    assertNear(apart(saved, {x: 0, y: 3, z: 3}), 0, 0.2);
    assertNear(apart(away, saved), 2, 0.3);
    assertNear(apart(back, saved), 0, 0.02);
});

test('the character meets what is in the scene now', async t => {
    const {guest} = await openGuest(t);
    const feet = await guest.evaluate(async ({THREE, attach, block, run}) => {
        const floor = block([40, 1, 60], [0, -0.5, 0]), ghost = block([40, 4, 1], [0, 2, 2]), scene = new THREE.Scene();
        const walls = new THREE.InstancedMesh(new THREE.BoxGeometry(40, 4, 1), undefined, 2);
        [-2.5, -8.5].forEach((z, i) => walls.setMatrixAt(i, new THREE.Matrix4().makeTranslation(0, 2, z)));
        ghost.userData.roam = false;
        const controls = await attach('a', [1, 1.6, 5], {rig: 'walk', scene: scene.add(floor, walls, ghost)});
        /** @type {(seconds: number, animate?: (seconds: number) => void) => import('roam-camera').Vec3} */
        const after = (seconds, animate) => (run(seconds, animate), controls.shot.body?.feet ?? controls.target);
        const start = after(0.1);
        controls.roam.hold(performance.now() / 1000, 'forward', 1);
        const first = after(6);
        walls.setMatrixAt(0, new THREE.Matrix4().makeTranslation(0, 20, 0));
        walls.instanceMatrix.needsUpdate = true;
        const second = after(6);
        scene.add(block([40, 4, 1], [0, 2, -12.5]));
        walls.visible = false;
        const third = after(6);
        return {start, first, second, third, lifted: after(2, seconds => { floor.position.y = seconds / 2 - 0.5; })};
    });
    assertNear(apart(feet.start, {x: 1, y: 0, z: 5}), 0, 0.02);
    assertBetween(feet.first.z, -2, -1.5);
    assertBetween(feet.second.z, -8, -7.5);
    assertBetween(feet.third.z, -12, -11.5);
    assertNear(feet.lifted.y, 1, 0.03);
});

test('new vertices count, and so does what changed in a frame that threw', async t => {
    const {guest} = await openGuest(t);
    const feet = await guest.evaluate(async ({THREE, attach, block, run}) => {
        const floor = block([40, 1, 60], [0, -0.5, 0]), wall = block([40, 9, 1], [0, 0, 2]);
        const lost = block([1, 1, 1], [9, 0, 9]), scene = new THREE.Scene().add(floor, wall, lost);
        const controls = await attach('a', [1, 1.6, 5], {rig: 'walk', scene});
        [wall.position.y, lost.position.x] = [50, NaN];
        await Promise.resolve().then(() => run(0.1)).catch(() => { lost.position.x = 9; });
        controls.roam.hold(performance.now() / 1000, 'forward', 1);
        run(4);
        const past = controls.shot.body?.feet.z;
        floor.geometry.setAttribute('position', floor.geometry.clone().translate(0, -2, 0).attributes.position.clone());
        run(2);
        return {past, sunk: controls.shot.body?.feet.y};
    });
    assertBetween(feet.past ?? NaN, -20, 0);
    assertNear(feet.sunk ?? NaN, -2, 0.02);
});

test('a scene that is scaled again and again, or has been carried off, is still framed', async t => {
    const {guest} = await openGuest(t);
    const found = await guest.evaluate(async ({attach, block, run}) => {
        const scene = block([1, 1, 1], [0, 0, 0]), controls = await attach('a', [0, 0, 0], {scene});
        const home = () => (run(0.1), controls.reset(), run(0.1), controls.shot);
        const distances = [1, 2, 100].map(scale => (scene.scale.setScalar(scale), home().view.distance / scale));
        run(1, seconds => { scene.position.x = 5000 * seconds; });
        return {distances, focus: home().focus};
    });
    for (const distance of found.distances) assertNear(distance, found.distances[0], 1e-6);
    assertNear(found.focus.x, 5000, 50);
});

test('what stands still is not built again for a marked mover, nor twice for one thing', async t => {
    const {guest} = await openGuest(t);
    const counts = await guest.evaluate(async ({THREE, attach, block, run}) => {
        const door = block([1, 1, 1], [2, 0, 0]), coin = block([1, 1, 1], [4, 0, 0]), doors = new THREE.Group();
        doors.add(door).userData.roam = 'mover';
        const scene = new THREE.Scene().add(block([9, 1, 9], [0, -1, 0]), doors, coin);
        const {roam} = await attach('a', [0, 0, 9], {scene}), worldMesh = roam.worldMesh.bind(roam);
        let count = 0;
        roam.worldMesh = mesh => (count++, worldMesh(mesh));
        const toggle = () => { coin.visible = !coin.visible; };
        return [() => door.position.y++, () => door.removeFromParent(), toggle, toggle, toggle]
            .map(change => (change(), run(0.1), count));
    });
    assert.deepEqual(counts, [0, 0, 1, 1, 1]);
});

test('a scene that has moved as a whole, or been put back, is one mesh again once it rests', async t => {
    const {guest} = await openGuest(t);
    const areMovers = await guest.evaluate(async ({THREE, attach, block, run}) => {
        const floor = block([20, 1, 20], [0, -0.5, 0]), scene = new THREE.Scene().add(floor);
        const controls = await attach('a', [0, 1.6, 1], {rig: 'walk', scene});
        const seen = () => [0.3, 3].map(seconds => (run(seconds), controls.shot.body?.ground !== 0));
        floor.position.x = 1;
        const moved = seen();
        floor.removeFromParent();
        run(1 / 60);
        scene.add(floor);
        return [moved, seen()];
    });
    assert.deepEqual(areMovers, [[true, false], [true, false]]);
});

test('a saved game comes back to the scene as it is now', async t => {
    const {guest} = await openGuest(t);
    const height = await guest.evaluate(async ({attach, block, run}) => {
        const scene = Object.assign(block([20, 1, 20], [0, -0.5, 0]), {userData: {roam: 'mover'}});
        const controls = await attach('a', [0, 1.6, 1], {rig: 'walk', scene});
        run(1, seconds => { scene.position.y = seconds - 0.5; });
        const saved = controls.roam.snapshot();
        run(1, seconds => { scene.position.y = 0.5 - 3 * seconds; });
        run(0.2);
        controls.roam.resume(performance.now() / 1000, saved);
        run(3);
        return controls.shot.body?.feet.y;
    });
    assertNear(height ?? NaN, -2, 0.02);
});
