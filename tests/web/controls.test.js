// RoamControls as a guest on a page, through the browser's own input events.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {isFirefox, openGuest} from './browser.js';
import {apart, assertBetween, assertNear, differenceFromNative} from './common.js';
import {ROOMS, box} from './rooms.js';

const ORIGIN = {x: 0, y: 0, z: 0};

test('two views in a page that scrolls', async t => {
    const {page, wait, drag, guest, eyes, taken} = await openGuest(t), {mouse, keyboard} = page;
    await guest.evaluate(async ({attach, block}) => {
        for (const id of ['a', 'b']) await attach(id, [0, 3, 8], {scene: block([2, 2, 2], [0, 0, 0])});
    });
    await wait();
    const [home] = await eyes();

    await t.test('each starts where its camera was, looking at the origin, and rests', async () => {
        assertNear(apart(home, {x: 0, y: 3, z: 8}), 0);
        assertNear(apart(await guest.evaluate(({all}) => ({...all[0].target})), ORIGIN), 0);
        await wait(2);
        assert.deepEqual(await guest.evaluate(({counts}) => counts), {change: 2, start: 0, end: 0, draw: 2});
    });

    await t.test('a drag turns only the view that it began in, even over the other', async () => {
        await drag([200, 200], [450, 200]);
        const [a, b] = await eyes();
        assertBetween(apart(a, home), 3, 16);
        assert.deepEqual(b, home);
        assert.deepEqual(await guest.evaluate(({counts}) => [counts.start, counts.end]), [1, 1]);
    });

    await t.test('keys go to the view that has the focus, but not the browser\'s chords', async () => {
        for (const key of ['Control+f', 'Alt+f', 'q', 'o', 'Space']) await keyboard.press(key);
        await wait(1);
        assert.deepEqual(await taken(), ['Space']);
        assertNear(apart((await eyes())[0], home), 0, 1e-6);
        await keyboard.press('Tab');
        await keyboard.down('ArrowLeft');
        await wait(0.3);
        await keyboard.press('Tab');
        await wait(1);
        const [a, b] = await eyes();
        assertNear(apart(a, home), 0, 1e-6);
        assertBetween(apart(b, home), 2, 8);
        await wait(1);
        assertNear(apart((await eyes())[1], b), 0, 1e-6);
        await keyboard.up('ArrowLeft');
        await taken();
    });

    await t.test('after scrolling and resizing, the wheel zooms toward what a Raycaster finds under it', async () => {
        const draws = await guest.evaluate(({all: [{domElement}], counts}) => {
            Object.assign(domElement.style, {width: '380px', border: '10px solid'});
            scrollTo(0, 60);
            return counts.draw;
        });
        await wait();
        assert.equal(await guest.evaluate(({counts}) => counts.draw), draws + 1);
        const pick = () => guest.evaluate(({THREE, all: [{object}], block}) => {
            const raycaster = new THREE.Raycaster();
            raycaster.setFromCamera(new THREE.Vector2(20 / 190, -10 / 100), object);
            const cube = block([2, 2, 2], [0, 0, 0]);
            cube.updateMatrixWorld();
            const [{point, distance}] = raycaster.intersectObject(cube);
            return {point: {...point}, distance};
        });
        const before = await pick();
        await mouse.move(10 + 190 + 20, 40 + 10 + 100 + 10);
        await mouse.wheel(0, -100);
        await guest.evaluate(async ({taken}) => { while (taken.length === 0) await fetch('guest.html'); });
        await wait(2);
        const after = await pick();
        assertNear(apart(after.point, before.point), 0, 1e-6);
        assertBetween(after.distance / before.distance, 0.7, 0.9);
        assert.deepEqual(await taken(), ['wheel']);
    });

    await t.test('disposing leaves the element as it was, and the events to the page', async () => {
        const before = await eyes();
        await guest.evaluate(({all}) => all.forEach(controls => controls.dispose()));
        await drag([200, 150], [100, 150]);
        await mouse.wheel(0, 100);
        await wait(1);
        assert.deepEqual([await eyes(), await taken()], [before, []]);
        assert.equal(await page.locator('#b').evaluate(canvas => canvas.outerHTML),
            '<canvas id="b" style="left: 400px;"></canvas>');
    });
});

test('with keys from the whole document, text fields and buttons keep theirs', async t => {
    const {page, wait, guest, eyes, taken} = await openGuest(t);
    await guest.evaluate(({attach}) => attach('a', [0, 1.6, 0], {rig: 'walk', keys: document}).then(() => {}));
    await page.locator('input').pressSequentially('w a');
    await page.locator('button').press('Space');
    assert.deepEqual([await page.inputValue('input'), await page.textContent('button'), await taken()],
        ['w a', '!', []]);
    await page.mouse.click(700, 450);
    await page.keyboard.down('w');
    await wait(1);
    assertBetween((await eyes())[0].z, -6, -1);
});

test('a button inside the element keeps its click, and a gamepad goes where the focus is', async t => {
    const {page, wait, guest, eyes} = await openGuest(t);
    await guest.evaluate(async ({attach}) => {
        document.body.id = 'page';
        await attach('page', [0, 0, 5]);
        const pad = {mapping: 'standard', axes: [0, 0, 1, 0], buttons: []};
        Object.assign(navigator, {getGamepads: () => [null, pad]});
        dispatchEvent(new Event('gamepadconnected'));
    });
    await page.mouse.click(100, 370);
    await wait(0.5);
    assert.equal(await page.textContent('button'), '!');
    assertNear((await eyes())[0].x, 0);
    await page.mouse.click(700, 450);
    await wait(0.5, 0.1);
    assertBetween(Math.abs((await eyes())[0].x), 2, 5);
});

test('a trackpad\'s pinch zooms as fingers do, and sideways scrolling gets through', {skip: isFirefox}, async t => {
    const {page, wait, swipe, guest, eyes} = await openGuest(t, true);
    await guest.evaluate(async ({attach, block}) => {
        for (const id of ['a', 'b']) await attach(id, [0, 0, 9], {scene: block([8, 8, 2], [0, 0, 0])});
    });
    await wait();
    await swipe([[140, 180], [200, 180]], [[110, 180], [230, 180]]);
    const screen = await page.context().newCDPSession(page);
    await screen.send('Input.synthesizePinchGesture', {x: 570, y: 180, scaleFactor: 2, gestureSourceType: 'mouse'});
    await wait(1);
    const [fingers, trackpad] = await eyes();
    assertNear(fingers.z, 5, 0.01);
    assertNear(apart(trackpad, fingers), 0, 0.05);
    assert.equal(await page.evaluate(() => visualViewport?.scale), 1);

    await guest.evaluate(({all}) => all[1].set({preset: 'trackpad'}));
    await screen.send('Input.synthesizeScrollGesture', {x: 570, y: 180, xDistance: 80, gestureSourceType: 'mouse'});
    await wait(1);
    assertBetween(apart((await eyes())[1], trackpad), 0.4, 0.7); // 8 degrees, 4 m from the pivot
});

test('what the mouse and the keys did replays to the same poses in the native program', async t => {
    const {page, wait, drag, guest} = await openGuest(t);
    const log = await guest.evaluateHandle(async ({attach, block}) => {
        const log = {trace: '', poses: /** @type {number[][]} */ ([])};
        const {roam} = await attach('a', [0, 3, 8], {
            scene: block([16, 2, 16], [0, -1, 0]), record: text => { log.trace += text; }});
        const update = roam.update.bind(roam);
        log.trace = log.trace.replace(/^.* frame\n/gm, '').replace('\n', '\nscene scene.obj\n');
        roam.update = time => {
            const shot = update(time);
            log.poses.push(Object.values(shot.view.pose).flatMap(Object.values));
            return shot;
        };
        return log;
    });
    await drag([200, 220], [120, 200]);
    await drag([200, 220], [120, 200], 'right');
    await guest.evaluate(({all}) => all[0].switch('walk'));
    await page.keyboard.down('w');
    await wait(1);
    const {trace, poses} = await log.jsonValue();
    assertBetween(differenceFromNative(trace, poses, box([-8, -2, -8], [8, 0, 8])), 0, 1e-9);
});

test('the page may move the camera, aim it and change its lens', async t => {
    const {guest} = await openGuest(t);
    const found = await guest.evaluate(async ({THREE, attach, run}) => {
        const camera = new THREE.PerspectiveCamera(50), parent = new THREE.Group().add(camera);
        parent.position.set(100, 0, 0);
        parent.rotation.y = 1;
        const controls = await attach('a', [0, 0, 5], {}, camera);
        camera.position.set(3, 4, 5);
        controls.target.set(101, 1, 0);
        camera.fov = 30;
        run(1);
        return {position: {...camera.position}, fov: camera.fov, pixel: controls.roam.project([101, 2, 0]),
                middle: {...new THREE.Vector3(101, 1, 0).project(camera)},
                above: new THREE.Vector3(101, 2, 0).project(camera).y};
    });
    assertNear(apart(found.position, {x: 3, y: 4, z: 5}), 0);
    assertNear(Math.hypot(found.middle.x, found.middle.y), 0);
    assertNear(found.fov, 30);
    assertNear(100 - 100 * found.above, found.pixel?.y ?? NaN);
});

test('an OrthographicCamera zooms by its own field, and unproject agrees with roam', async t => {
    const {guest} = await openGuest(t);
    const found = await guest.evaluate(async ({THREE, attach, block, run}) => {
        const camera = new THREE.OrthographicCamera(-3, 3, 2, -2, 0.1, 100);
        const {roam} = await attach('a', [4, 4, 4], {scene: block([2, 2, 2], [0, 0, 0])}, camera), before = camera.zoom;
        roam.wheel(performance.now() / 1000, 1, 200, 50);
        run(2);
        return {zooms: [before, camera.zoom], pixel: roam.project(new THREE.Vector3(0.5, 0.5, 0).unproject(camera))};
    });
    assertNear(found.zooms[0], 1);
    assertNear(found.zooms[1], 1.25, 1e-6);
    assertNear(Math.hypot((found.pixel?.x ?? NaN) - 225, (found.pixel?.y ?? NaN) - 50), 0, 1e-6);
});

test('the option `up` overrules the camera\'s', async t => {
    const {guest} = await openGuest(t);
    for (const rig of /** @type {const} */ (['orbit', 'trackball', 'walk'])) {
        const [right, top] = await guest.evaluate(async ({THREE, attach, run}, rig) => {
            const {object} = await attach('a', [-3, 1, 1.6], {rig, options: {up: 'z'}});
            run(0.1);
            return [0, 1].map(axis => new THREE.Vector3().setFromMatrixColumn(object.matrixWorld, axis).z);
        }, rig);
        assertNear(right, 0);
        assertBetween(top, 0.8, 1.001);
    }
});

test('a rig that chooses its own view puts the camera back', async t => {
    const {guest} = await openGuest(t);
    const [before, after] = await guest.evaluate(async ({THREE, attach, run}) => {
        const {object} = await attach('a', [0, 0, 5], {rig: 'side', follow: new THREE.Group()});
        run(2);
        const before = {...object.position};
        object.position.x += 3;
        run(0.1);
        return [before, {...object.position}];
    });
    assertNear(apart(before, after), 0, 1e-3);
});

test('the character starts at `stand`, facing as the camera does', async t => {
    const {guest} = await openGuest(t);
    const bodies = await guest.evaluate(async ({THREE, all, attach, block, run}) => {
        const scene = block([40, 1, 40], [0, -0.5, 0]), turned = new THREE.PerspectiveCamera().rotateY(-Math.PI / 2);
        await attach('a', [0, 0, 0], {rig: 'walk', scene, stand: [3, 0, 4]});
        await attach('a', [9, 9, 9], {rig: 'walk', scene, stand: [3, 0, 4]});
        await attach('a', [9, 9, 9], {rig: 'chase', scene, stand: [3, 0, 4]}, turned);
        run(0.2);
        return all.map(({shot}) => shot.body);
    });
    for (const [i, body] of bodies.entries()) {
        assert.ok(body);
        assertNear(apart(body.feet, {x: 3, y: 0, z: 4}), 0, 0.02);
        assertNear(Math.abs(body.heading), [180, 180, 90][i], 1e-6);
    }
});

test('once `follow` is null, the rig follows the character again', async t => {
    const {guest} = await openGuest(t);
    const places = await guest.evaluate(async ({THREE, attach, run}) => {
        const controls = await attach('a', [0, 0, 0], {rig: 'walk', stand: [0, 0, 0]});
        controls.switch('follow');
        return [new THREE.Group().translateX(50), null].map(follow => {
            controls.follow = follow;
            run(5);
            return controls.target.x;
        });
    });
    assertNear(places[0], 50, 1);
    assertNear(places[1], 0, 1);
});

test('a tour plays from its start each time, gives the lens back, and yields to a later call', async t => {
    const {guest} = await openGuest(t);
    const found = await guest.evaluate(async ({THREE, attach, run}, corners) => {
        const scene = new THREE.Scene(), controls = await attach('a', [-3, 1.6, 0], {rig: 'walk', scene});
        const position = new THREE.Float32BufferAttribute(corners, 3), {object} = controls, eyes = [];
        scene.add(new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', position)));
        const dropped = controls.tour();
        controls.reset();
        const /** @type {unknown[]} */ outcomes = [await dropped, controls.rig];
        for (let i = 0; i < 2; i++) {
            outcomes.push(`${(await controls.tour({stand: [-3, 0, 0], seconds: 20}))?.rooms.length} ${controls.rig}`);
            run(4);
            eyes.push({...object.position});
            run(4);
        }
        controls.switch('walk');
        run(2);
        const refusal = await controls.tour({stand: [99, 0, 0]}).catch(String), last = controls.tour();
        controls.dispose();
        return {outcomes: [...outcomes, await last], eyes, refusal, fov: 'fov' in object ? object.fov : 0};
    }, ROOMS);
    assert.deepEqual(found.outcomes, [null, 'walk', '2 path', '2 path', null]);
    assertNear(apart(found.eyes[0], found.eyes[1]), 0, 0.05);
    assert.match(`${found.refusal}`, /no floor/);
    assertNear(found.fov, 50);
});
