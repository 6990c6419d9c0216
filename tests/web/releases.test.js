// What each release promised still holds.
import assert from 'node:assert/strict';
import {existsSync, readFileSync, readdirSync} from 'node:fs';
import {test} from 'node:test';
import {openGuest} from './browser.js';
import {inBuild} from './common.js';
import {names} from './names.js';

const folder = inBuild('../tests/compat'), today = names();
const releases = readdirSync(folder).filter(release => existsSync(`${folder}/${release}/host.js`));
assert.ok(releases.length > 0);

for (const release of releases) {
    test(`the program of ${release} runs, and its names are there`, async t => {
        const {page} = await openGuest(t), promised = readFileSync(`${folder}/${release}/javascript.txt`, 'utf8');
        await page.route('**/host.js', route => route.fulfill({path: `${folder}/${release}/host.js`}));
        await page.evaluate(`import('./host.js').then(() => {})`);
        assert.deepEqual(promised.trim().split('\n').filter(name => !today.includes(name)), []);
    });
}
