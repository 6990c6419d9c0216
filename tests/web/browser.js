// Pages in a headless browser: $CHROMIUM, or $FIREFOX if that is set.
import assert from 'node:assert/strict';
import {once} from 'node:events';
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {extname} from 'node:path';
import {after} from 'node:test';
import {chromium, firefox} from 'playwright-core';
import {inBuild} from './common.js';

/** @type {Record<string, string>} */
const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm'};

export const isFirefox = Boolean(process.env.FIREFOX);

export const browser = await (isFirefox ?
    firefox.launch({channel: 'moz-firefox', executablePath: process.env.FIREFOX}) :
    chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ['--enable-unsafe-swiftshader', '--disable-quic', '--disable-background-networking', '--disable-sync',
               '--disable-component-update', '--no-first-run'],
    }));
after(() => browser.close());

/**
 * Serves a folder to this machine alone, and returns its address.
 * @param {string} folder
 */
export async function serve(folder) {
    const server = createServer((request, response) => {
        const {pathname} = new URL(request.url ?? '', 'http://127.0.0.1');
        readFile(folder + pathname).then(
            body => response.writeHead(200, {'content-type': TYPES[extname(pathname)] ?? 'text/plain'}).end(body),
            () => response.writeHead(404).end());
    }).listen(0, '127.0.0.1').unref();
    await once(server, 'listening');
    return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
}

/**
 * Opens a page with its clock stopped, so that the speed of the machine makes no difference.
 * @param {string} url
 * @param {import('playwright-core').BrowserContextOptions} [device]
 */
export async function open(url, device = {viewport: {width: 800, height: 500}}) {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(120_000);
    /** @type {string[]} */
    const errors = [];
    page.on('pageerror', error => errors.push(error.message));
    page.on('console', message => message.type() === 'error' && errors.push(message.text()));
    await page.clock.install({time: 0});
    await page.clock.pauseAt(600_000);
    await page.goto(url);

    /** Lets time pass, in frames of at most `step` seconds. */
    async function wait(seconds = 0.05, step = 0.5) {
        for (let left = seconds; left > 1e-6; left -= step)
            await page.clock.fastForward(Math.round(1000 * Math.min(left, step)));
        assert.deepEqual(errors, []);
    }

    /**
     * Drags with the mouse, and comes to rest before it lets go.
     * @type {(from: number[], to: number[], button?: 'left' | 'right') => Promise<void>}
     */
    async function drag(from, to, button = 'left') {
        await page.mouse.move(from[0], from[1]);
        await page.mouse.down({button});
        await wait();
        await page.mouse.move(to[0], to[1], {steps: 2});
        await wait(0.5);
        await page.mouse.up({button});
        await wait();
    }

    /**
     * Puts fingers down, moves them, holds them there, and lifts them. Only Chromium can be told to.
     * @type {(from: number[][], to: number[][], seconds?: number) => Promise<void>}
     */
    async function swipe(from, to, seconds = 0.5) {
        const screen = await page.context().newCDPSession(page);
        /** @type {(type: 'touchStart' | 'touchMove' | 'touchEnd', places: number[][]) => Promise<unknown>} */
        const send = (type, places) =>
            screen.send('Input.dispatchTouchEvent', {type, touchPoints: places.map(([x, y], id) => ({x, y, id}))});
        await send('touchStart', from);
        await wait();
        await send('touchMove', to);
        await wait(seconds);
        await send('touchEnd', []);
        await wait();
    }

    return {page, wait, drag, swipe};
}

/**
 * Opens guest.html for the length of a test.
 * @param {import('node:test').TestContext} t
 */
export async function openGuest(t, hasTouch = false) {
    const url = `${await serve(inBuild('js'))}/tests/guest.html`;
    const opened = await open(url, {viewport: {width: 800, height: 500}, hasTouch});
    t.after(() => opened.page.close());
    /** @type {import('playwright-core').JSHandle<typeof import('./guest.js')>} */
    const guest = await opened.page.evaluateHandle(`import('./guest.js')`);
    const eyes = () => guest.evaluate(({eyes}) => eyes()), taken = () => guest.evaluate(({taken}) => taken.splice(0));
    return {...opened, guest, eyes, taken};
}
