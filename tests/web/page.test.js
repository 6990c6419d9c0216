// Uses the example as a person would, through the browser's own input events.
import assert from 'node:assert/strict';
import {after, test} from 'node:test';
import {start, visit} from './visit.js';

const host = await start();
after(() => host.browser.close());

/** @type {(a: number[], b: number[]) => number} */
const apart = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));
/** @type {(frame: import('./visit.js').Frame) => number[]} */
const positionOf = frame => frame.eye.slice(0, 3);
/** @type {(frame: import('./visit.js').Frame) => number[]} */
const backOf = frame => frame.camera.slice(8, 11);

/** @type {(value: number, least: number, most: number) => void} */
const assertBetween = (value, least, most) =>
    assert.ok(value >= least && value <= most, `${value} is not from ${least} to ${most}`);

const LIMIT = {timeout: 600_000};

test('mouse and keys', LIMIT, async t => {
    const {page, wait, look, differenceFromNative} = await visit(host, {viewport: {width: 800, height: 500}});
    const {mouse, keyboard} = page;
    const home = await wait(0.1);

    await t.test('the island is drawn', async () => assertBetween(await look('orbit'), 0.05, 0.5));

    await t.test('a drag orbits, the wheel zooms, and space goes home', async () => {
        await mouse.move(400, 280);
        await mouse.down();
        await wait(0.1);
        await mouse.move(300, 280, {steps: 3});
        await wait(0.5);
        await mouse.up();
        const turned = await wait(0.5);
        assertBetween(apart(backOf(turned), backOf(home)), 0.2, 1);
        await mouse.wheel(0, -300);
        assertBetween(Math.hypot(...positionOf(await wait(1))) / Math.hypot(...positionOf(turned)), 0.4, 0.9);
        await keyboard.press('Space');
        assertBetween(apart(positionOf(await wait(1.5)), positionOf(home)), 0, 1e-6);
    });

    await t.test('the chased character climbs the stairs, and the temple stops it', async () => {
        await page.click('#chase');
        await wait(1);
        await keyboard.down('w');
        await wait(1);
        assertBetween(await look('chase'), 0.02, 0.6);
        const {body} = await wait(5);
        await keyboard.up('w');
        assertBetween(body.feet[1], 1.4, 1.5);
        assertBetween(body.feet[2], -10.6, -6);
        assertBetween(body.speed, 0, 0.1);
    });

    await t.test('walking sees through its eyes, and a click captures the mouse', async () => {
        await keyboard.press('3');
        const before = await wait(1);
        assertBetween(before.body.headDistance, 0, 0.2);
        const lock = await page.evaluateHandle(() => ({outcome: new Promise(done => {
            document.onpointerlockchange = document.onpointerlockerror = event => done(event.type);
        })}));
        await mouse.click(400, 280);
        assert.equal(await lock.evaluate(({outcome}) => outcome), 'pointerlockchange');
        await mouse.move(700, 280, {steps: 3});
        assertBetween(apart(backOf(await wait(0.5)), backOf(before)), 0.1, 2);
        await look('walk');
    });

    await t.test('the native library gives the same poses', async () => {
        const difference = await differenceFromNative('mouse');
        t.diagnostic(`the greatest difference is ${difference}`);
        assertBetween(difference, 0, 1e-9);
    });
    await page.close();
});

test('touch', LIMIT, async t => {
    const phone = {viewport: {width: 400, height: 640}, hasTouch: true, isMobile: true};
    const {page, wait, look, differenceFromNative} = await visit(host, phone);
    const screen = await page.context().newCDPSession(page);
    const home = await wait(0.1);

    /**
     * Puts fingers down, moves them, holds them there, and returns the frame before it lifts them.
     * @type {(from: number[][], to: number[][], seconds: number) => ReturnType<typeof wait>}
     */
    async function swipe(from, to, seconds) {
        /** @type {(type: 'touchStart' | 'touchMove' | 'touchEnd', places: number[][]) => Promise<unknown>} */
        const send = (type, places) =>
            screen.send('Input.dispatchTouchEvent', {type, touchPoints: places.map(([x, y], id) => ({x, y, id}))});
        await send('touchStart', from);
        await wait(0.05);
        await send('touchMove', to);
        const frame = await wait(seconds);
        await send('touchEnd', []);
        await wait(0.05);
        return frame;
    }

    await t.test('a finger orbits, and a pinch zooms', async () => {
        const turned = await swipe([[200, 330]], [[120, 330]], 0.5);
        assertBetween(apart(backOf(turned), backOf(home)), 0.1, 1);

        // Fingers that spread to twice their gap halve the distance to what is between them, each time.
        const pinch = async () => positionOf(await swipe([[160, 330], [240, 330]], [[120, 330], [280, 330]], 0.5));
        const once = await pinch(), twice = await pinch();
        assertBetween(apart(twice, once) / apart(once, positionOf(turned)), 0.49, 0.51);
    });

    await t.test('the stick runs, the button jumps, and a finger looks round', async () => {
        await page.tap('#chase');
        const standing = await wait(1);
        const running = await swipe([[88, 552]], [[88, 480]], 0.5);
        assertBetween(apart(running.body.feet, standing.body.feet), 0.5, 5);
        const jumping = await swipe([[324, 552]], [[324, 552]], 0.2);
        assert.equal(jumping.body.onGround, false);
        assertBetween(apart(backOf(await swipe([[250, 300]], [[150, 300]], 1)), backOf(jumping)), 0.1, 2);
        await look('touch');
    });

    await t.test('the native library gives the same poses', async () => {
        const difference = await differenceFromNative('touch');
        t.diagnostic(`the greatest difference is ${difference}`);
        assertBetween(difference, 0, 1e-9);
    });
    await page.close();
});
