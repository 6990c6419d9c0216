// Uses the site as a visitor would, through the browser's own input events.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {browser, isFirefox, open, serve} from './browser.js';
import {apart, assertBetween, assertNear, inBuild} from './common.js';
import {ROOMS} from './rooms.js';

/** @typedef {typeof self & {visit: import('../site/visit.js').Visit}} Globals */

const url = `${await serve(inBuild('web/site'))}/index.html`;

/**
 * A GLB of one mesh.
 * @param {number[]} corners
 * @param {string} [uri] of another file that holds them
 */
function glbOf(corners, uri) {
    const data = Buffer.from(new Float32Array(corners).buffer), byteLength = data.length;
    const text = JSON.stringify({
        asset: {version: '2.0'}, scenes: [{nodes: [0]}], nodes: [{mesh: 0}],
        meshes: [{primitives: [{attributes: {POSITION: 0}}]}],
        accessors: [{bufferView: 0, componentType: 5126, type: 'VEC3', count: corners.length / 3,
                     min: [-6.25, -0.25, -3.25], max: [6.25, 3.25, 3.25]}],
        bufferViews: [{buffer: 0, byteLength}], buffers: [{byteLength, uri}],
    });
    const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const words = (/** @type {number[]} */ ...values) => Buffer.from(new Uint32Array(values).buffer);
    return Buffer.concat([Buffer.from('glTF'), words(2, 28 + json.length + byteLength, json.length),
                          Buffer.from('JSON'), json, words(byteLength), Buffer.from('BIN\0'), data]);
}

/**
 * @param {import('node:test').TestContext} t
 * @param {import('playwright-core').BrowserContextOptions} device
 */
async function visit(t, device) {
    const opened = await open(url, device), {page, wait} = opened;
    t.after(() => page.close());
    await page.locator('footer').waitFor();
    await wait();

    /** Lets time pass, and returns where the eye and the character are. */
    async function after(seconds = 0.05, step = 0.5) {
        await wait(seconds, step);
        const {view, body} = await page.evaluate(() => /** @type {Globals} */ (self).visit.controls.shot);
        assert.ok(body);
        return {eye: view.pose.position, body};
    }

    /**
     * Saves a screenshot, and returns the share of it that is grass.
     * @param {string} name
     */
    async function look(name) {
        const png = await page.screenshot({path: inBuild(`web/${name}.png`)});
        return page.evaluate(async source => {
            const image = await createImageBitmap(await (await fetch(source)).blob());
            const context = new OffscreenCanvas(64, 64).getContext('2d');
            context?.drawImage(image, 0, 0, 64, 64);
            const rgba = context?.getImageData(0, 0, 64, 64).data ?? new Uint8ClampedArray();
            return rgba.filter((g, i) => i % 4 === 1 && g > Math.max(rgba[i - 1], rgba[i + 1]) + 15).length / 64 ** 2;
        }, `data:image/png;base64,${png.toString('base64')}`);
    }

    /** @param {string} name */
    const button = name => page.getByRole('button', {name, exact: true});

    /** @param {string} name */
    async function middleOf(name) {
        const box = await (name.startsWith('#') ? page.locator(name) : button(name)).boundingBox();
        assert.ok(box, `${name} does not show`);
        return /** @type {[number, number]} */ ([box.x + box.width / 2, box.y + box.height / 2]);
    }

    /** Presses whatever is on top at a button's place. */
    const press = async (/** @type {string} */ name) =>
        device.hasTouch ? page.touchscreen.tap(...await middleOf(name)) : page.mouse.click(...await middleOf(name));

    return {...opened, after, look, button, middleOf, press, home: (await after()).eye};
}

test('with a mouse', async t => {
    const {page, drag, after, look, press, home} = await visit(t, {viewport: {width: 800, height: 500}});
    const {mouse, keyboard} = page;

    await t.test('the island is drawn, a drag orbits, and Reset goes home', async () => {
        assertBetween(await look('orbit'), 0.03, 0.5);
        await drag([400, 280], [300, 280]);
        assertBetween(apart((await after()).eye, home), 5, 60);
        await press('Reset');
        assertNear(apart((await after(1)).eye, home), 0, 1e-6);
    });

    await t.test('the chased character climbs the stairs, and the temple stops it', async () => {
        await press('Chase');
        await after(1);
        assertBetween(await look('chase'), 0.02, 0.6);
        await keyboard.down('w');
        const {body} = await after(7, 1);
        await keyboard.up('w');
        assertBetween(body.feet.y, 1.4, 1.5);
        assertBetween(body.feet.z, -10.6, -6);
    });

    await t.test('it finds its way back down to the fountain, and a click sends it on', async () => {
        await press('Go to');
        await after(1);
        const goal = {x: -6, y: 0.03, z: 6};
        await page.evaluate(point => /** @type {Globals} */ (self).visit.controls.go(point), goal);
        assertNear(apart((await after(12, 2)).body.feet, goal), 0, 0.3);
        const next = {x: -6.8, y: 0, z: 9};
        const pixel = await page.evaluate(at => /** @type {Globals} */ (self).visit.controls.roam.project(at), next);
        assert.ok(pixel);
        await mouse.click(pixel.x, pixel.y);
        await after(0.2);
        await look('go-to');
        assertNear(apart((await after(4, 2)).body.feet, next), 0, 0.3);
    });

    await t.test('walking sees through its eyes, and a click captures the mouse', async () => {
        await keyboard.press('3');
        const {eye, body} = await after(6, 2);
        assertNear(apart(eye, body.eyes), 0, 0.2);
        const lock = await page.evaluateHandle(() => ({outcome: new Promise(done => {
            document.onpointerlockchange = document.onpointerlockerror = event => done(event.type);
        })}));
        await mouse.click(400, 280);
        assert.equal(await lock.evaluate(({outcome}) => outcome), 'pointerlockchange');
        await mouse.move(700, 280, {steps: 3});
        assertBetween(Math.abs((await after(0.5)).body.heading - body.heading), 10, 350);
        await look('walk');
    });

    await t.test('the lift takes it to the top of the tower, and the ferry to the islet', async () => {
        for (const [child, axis, least] of /** @type {const} */ ([[1, 'y', 3.9], [2, 'x', 23]])) {
            await page.evaluate(child => {
                const {model, controls} = /** @type {Globals} */ (self).visit;
                controls.roam.stand(model.children[child].position);
                controls.reset();
            }, child);
            for (let second = 0; (await after(1, 1)).body.feet[axis] < least; second++) assert.ok(second < 15);
        }
    });

    await t.test('a tour is planned, and plays', async () => {
        await keyboard.press('5');
        await after();
        assert.match(await page.innerText('#hint'), /planned this tour/);
        const before = await after(4, 2);
        assertBetween(apart((await after(8, 4)).eye, before.eye), 1, 60);
        await look('tour');
    });

    await t.test('a GLB opens by the button and by a drop, a bad file is explained, and nothing is sent', async () => {
        const /** @type {string[]} */ requests = [];
        page.on('request', request => requests.push(`${request.method()} ${new URL(request.url()).pathname}`));
        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Open GLB')]);
        /** @type {(buffer: Buffer, expected: RegExp) => Promise<void>} */
        async function choose(buffer, expected) {
            await chooser.setFiles({name: '<b>mine.glb', mimeType: '', buffer});
            await page.locator('#message', {hasText: expected}).waitFor({state: 'attached'});
        }
        await choose(Buffer.from('solid cube, as STL'), /<b>mine.glb cannot be opened: it is not a GLB/);
        await choose(glbOf(ROOMS).subarray(0, 999), /cut off/);
        await choose(glbOf(ROOMS, 'elsewhere.bin'), /needs another file, elsewhere.bin/);
        await choose(glbOf(ROOMS), /^$/);
        await press('Walk');
        const {feet} = (await after(1)).body;
        assertNear(feet.y, 0, 0.02);
        assertBetween(Math.abs(feet.x), 0.3, 6);

        const dataTransfer = await page.evaluateHandle(bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], 'dropped.glb'));
            return transfer;
        }, [...glbOf(ROOMS)]);
        await page.dispatchEvent('#view', 'drop', {dataTransfer});
        await page.locator('#message:empty').waitFor({state: 'attached'});
        assertBetween(apart((await after()).eye, feet), 7, 40);
        await look('own-model');
        assert.deepEqual(requests.filter(one => !/^GET \/assets\/[\w-]+\.js$/.test(one)), []);
    });
});

test('by keyboard alone', async t => {
    const {page, after, button, home} = await visit(t, {viewport: {width: 320, height: 480}}), {keyboard} = page;

    /** @param {import('playwright-core').Locator} control */
    async function tabTo(control, key = 'Tab') {
        for (let i = 0; !await control.evaluate(element => element === document.activeElement); i++) {
            assert.ok(i < 20, 'it cannot be reached');
            await keyboard.press(key);
        }
    }

    await keyboard.down('ArrowLeft');
    assertBetween(apart((await after(0.3)).eye, home), 5, 200);
    await keyboard.up('ArrowLeft');

    await tabTo(button('Go to'));
    await keyboard.press('Space');
    const {feet} = (await after(1)).body;
    await keyboard.press('Enter');
    assertBetween(apart((await after(3, 1)).body.feet, feet), 0.1, 20);

    await keyboard.press('2');
    await after(1);
    await tabTo(button('Tune'));
    await keyboard.press('Enter');
    await tabTo(page.getByRole('searchbox'));
    await keyboard.type('field of view');
    await tabTo(page.locator('[name=fov]'));
    await keyboard.type('31\n');
    await after();
    assertNear(await page.evaluate(() => /** @type {Globals} */ (self).visit.controls.roam.getNumber('fov')), 31);
    assert.equal(await page.innerText('#tuning code'), 'fov=31');
    assert.equal(await button('Chase').getAttribute('aria-pressed'), 'true');
    await keyboard.type('9\n');
    assert.match(await page.innerText('#message'), /fov.*179/);
    await keyboard.press('Escape');
    assert.ok(await page.isHidden('#tuning'));
});

test('by touch, 320 pixels wide', {skip: isFirefox}, async t => {
    const phone = {viewport: {width: 320, height: 568}, hasTouch: true, isMobile: true};
    const {page, swipe, after, look, middleOf, press, home} = await visit(t, phone);

    await t.test('a finger orbits, and Reset goes home', async () => {
        assertBetween(await look('phone'), 0.01, 0.5);
        await swipe([[200, 280]], [[120, 280]]);
        assertBetween(apart((await after()).eye, home), 5, 200);
        await press('Reset');
        assertNear(apart((await after(1)).eye, home), 0, 1e-6);
    });

    await t.test('no panel covers a button, and nothing sticks out', async () => {
        for (const panel of ['Help', 'Tune']) {
            await press(panel);
            await look(`phone-${panel.toLowerCase()}`);
            assert.deepEqual(await page.locator('.buttons button').evaluateAll(buttons => buttons.filter(button => {
                const {left, top, right, bottom, width, height} = button.getBoundingClientRect();
                return Math.min(width, height) < 40 || [[left + 4, top + 4], [right - 4, bottom - 4]]
                    .some(([x, y]) => document.elementFromPoint(x, y) !== button);
            }).map(button => button.textContent)), []);
            assert.ok(await page.locator('.panel:visible').evaluate(one => one.scrollWidth <= one.clientWidth));
        }
        await press('Tune');
    });

    await t.test('the stick runs, and the button jumps', async () => {
        await press('Chase');
        const standing = await after(1), [x, y] = await middleOf('#stick');
        await swipe([[x, y]], [[x, y - 60]]);
        assertBetween(apart((await after()).body.feet, standing.body.feet), 0.5, 5);
        await look('phone-chase');
        await swipe([await middleOf('#jump')], [await middleOf('#jump')], 0.2);
        assert.equal((await after()).body.onGround, false);
    });
});

test('without WebGL, it says so', async t => {
    const page = await browser.newPage();
    t.after(() => page.close());
    await page.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
    await page.goto(url);
    assert.match(await page.innerText('#message'), /WebGL 2.*hardware acceleration/);
    assert.ok(await page.isVisible('h1'));
});
