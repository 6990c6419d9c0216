// A visit to the example in headless Chromium. It runs from build/web/, where scripts/check-web puts it.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import {readFile, writeFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import {extname} from 'node:path';
import {chromium} from 'playwright-core';

/** @typedef {import('./site/roam.js').Frame} Frame */
/** @typedef {{frames: Frame[], trace: () => string, triangles: number[]}} Log */

/** @type {Record<string, string>} */
const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm'};
const FRAME_MS = 250;

/** Serves site/ to this machine alone, and starts the browser. */
export async function start() {
    const server = createServer((request, response) => {
        const {pathname} = new URL(request.url ?? '', 'http://127.0.0.1');
        readFile(`site${pathname}`).then(
            body => response.writeHead(200, {'content-type': TYPES[extname(pathname)] ?? 'text/plain'}).end(body),
            () => response.writeHead(404).end());
    }).listen(0, '127.0.0.1').unref();
    await once(server, 'listening');
    const {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
    const browser = await chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ['--enable-unsafe-swiftshader', '--disable-quic', '--disable-background-networking', '--disable-sync',
               '--disable-component-update', '--no-first-run'],
    });
    return {browser, url: `http://127.0.0.1:${port}/index.html?record`};
}

/** Runs in the page: keeps each frame that roam gives it. */
async function keepLog() {
    /** @type {[typeof import('./site/main.js'), typeof import('./site/level.js')]} */
    const [{roam}, {triangles}] = await Promise.all([import(`${origin}/main.js`), import(`${origin}/level.js`)]);
    const update = roam.update.bind(roam);
    /** @type {Log} */
    const log = {frames: [], trace: () => roam.trace(), triangles: Array.from(triangles)};
    roam.update = time => log.frames[log.frames.push(update(time)) - 1];
    return log;
}

/**
 * Opens the page with its clock stopped, so that the speed of the machine makes no difference.
 * @param {Awaited<ReturnType<typeof start>>} host
 * @param {import('playwright-core').BrowserContextOptions} device
 */
export async function visit({browser, url}, device) {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(120_000);
    /** @type {string[]} */
    const errors = [];
    page.on('pageerror', error => errors.push(error.message));
    page.on('console', message => message.type() === 'error' && errors.push(message.text()));
    await page.clock.install({time: 0});
    await page.clock.pauseAt(60_000);
    await page.goto(url);
    const log = await page.evaluateHandle(keepLog);

    return {
        page,

        /**
         * Lets time pass, and returns the latest frame.
         * @param {number} seconds
         */
        async wait(seconds) {
            for (let left = seconds * 1000; left > 0; left -= FRAME_MS)
                await page.clock.fastForward(Math.min(left, FRAME_MS));
            assert.deepEqual(errors, []);
            return log.evaluate(({frames}) => frames[frames.length - 1]);
        },

        /**
         * Saves a screenshot, and returns the share of it that is grass.
         * @param {string} name
         */
        async look(name) {
            const png = await page.screenshot({path: `${name}.png`});
            return page.evaluate(async source => {
                const image = await createImageBitmap(await (await fetch(source)).blob());
                const context = new OffscreenCanvas(64, 64).getContext('2d');
                context?.drawImage(image, 0, 0, 64, 64);
                const rgba = context?.getImageData(0, 0, 64, 64).data ?? new Uint8ClampedArray();
                const greens = rgba.filter((g, i) => i % 4 === 1 && g > Math.max(rgba[i - 1], rgba[i + 1]) + 15);
                return greens.length / (64 * 64);
            }, `data:image/png;base64,${png.toString('base64')}`);
        },

        /**
         * Has the native program replay all that the page did, and returns the greatest difference in any pose.
         * @param {string} name
         */
        async differenceFromNative(name) {
            const {frames, trace, triangles} = await log.evaluate(log => ({...log, trace: log.trace()}));
            const vertices = triangles.map((value, i) => `${i % 3 ? '' : '\nv'} ${value}`).join('');
            await writeFile('level.obj', vertices.replace(/(\nv .*){3}/g, '$&\nf -3 -2 -1'));
            await writeFile(`${name}.trace`, trace);
            const table = execFileSync('../roam', ['replay', `${name}.trace`], {encoding: 'utf8'}).trim().split('\n');
            // The header, and the frame that was drawn before the log began.
            const rows = table.slice(2).map(row => row.split(',').slice(1, 8).map(Number));
            assert.equal(rows.length, frames.length);
            return Math.max(...frames.flatMap(({eye}, row) => eye.map((value, i) => Math.abs(value - rows[row][i]))));
        },
    };
}
