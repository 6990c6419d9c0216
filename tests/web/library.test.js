// The package in Node, with neither three.js nor a browser.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import * as roam from 'roam-camera';
import {allTypes} from '../package/src/rig-types.js';
import {heap, wasm} from '../package/src/wasm.js';
import {apart, assertBetween, assertNear, inBuild} from './common.js';
import {ROOMS, box} from './rooms.js';

const {Camera, Mesh, Path, Planner} = roam;

assert.throws(() => new Camera(), /await load\(\)/);
await roam.load();

/** @type {roam.QueryFn} */
function castAtFloor({origin, direction, length, radius}) {
    const distance = Math.max(0, (origin.y - 2 - radius) / -direction.y);
    if (direction.y >= 0 || distance > length) return null;
    const point = [origin.x + distance * direction.x, 2, origin.z + distance * direction.z];
    return {distance, point, normal: [0, 1, 0]};
}

// This comes first, while the memory has no room to hide a leak in.
test('nothing is left behind', () => {
    function cycle() {
        const camera = new Camera('views'), mesh = new Mesh(ROOMS), planner = new Planner(camera);
        camera.world(castAtFloor);
        camera.worldMesh(mesh);
        camera.setMover(1, mesh);
        camera.lendViews(Array(100).fill({name: 'a', view: {pose: {position: [0, 0, 0]}}}));
        assert.throws(() => camera.set('x'.repeat(10_000)));
        planner.planFlight({position: [-3, 1, 0]}, [-4, 1, 0]);
        for (const one of [planner.plan().path, mesh, camera, planner]) one?.dispose();
    }
    for (let i = 0; i < 20; i++) cycle();
    const table = /** @type {WebAssembly.Table} */ (/** @type {unknown} */ (wasm.__indirect_function_table));
    const before = [heap().byteLength, table.length];
    for (let i = 0; i < 300; i++) cycle();
    assert.deepEqual([heap().byteLength, table.length], before);
});

test('every function of the library has its name in the package, but for those that write a rig', () => {
    const prototypes = [Camera, Mesh, Path, Planner].map(one => one.prototype);
    const names = [roam, ...prototypes, ...prototypes.map(Object.getPrototypeOf)]
        .flatMap(one => Object.getOwnPropertyNames(one)).map(name => name.toLowerCase());
    const isType = (/** @type {string} */ name) => wasm[name].length === 0 && name !== 'roam_version';
    const maths = readFileSync(inBuild('../include/roam/math.h'), 'utf8');
    const missing = Object.keys(wasm)
        .filter(name => /^roam_(?!step_|base_|state_user|builtin)/.test(name) && !/_(create|destroy|error)$/.test(name))
        .filter(name => !isType(name) && !maths.includes(` ${name}(`))
        .filter(name => ![/^roam_/, /^roam_(mesh|path|planner)_/].some(prefix =>
            names.includes(name.replace(prefix, '').replaceAll('_', ''))));
    assert.deepEqual(missing, []);
});

test('every rig and part is there by name', () => {
    const rows = execFileSync(inBuild('roam'), ['options', '--tsv'], {encoding: 'utf8'}).split('\n');
    /** @type {(kind: string) => any[]} */
    const named = kind => rows.map(row => row.split('\t')).filter(row => row[0] === kind).map(row => row[1]);
    assert.ok(named('type').length >= 18 && named('part').length >= 7);
    for (const name of named('type')) assert.equal(new Camera(name).rigName(), name);
    for (const name of named('part')) assert.ok(allTypes().has(name));
    new Camera('follow').attach('lock-on');
    assert.throws(() => new Camera(/** @type {any} */ ('orbt')), /must be one of orbit, .*not "orbt"/);
});

test('values go in and come out', () => {
    const camera = new Camera('orbit', {distance: 5, vertical_lock: true, anchor: 'focus'});
    camera.viewport(800, 600);
    assert.equal(camera.getNumber('anchor'), 1);
    camera.setHome({eye: [1, 2, 3], centre: {x: 0, y: 1, z: 0}, up: new Float32Array([0, 1, 0])});
    assert.deepEqual(camera.getHome().centre, {x: 0, y: 1, z: 0});
    camera.lookAt(0, [0, 0, 7], [0, 0, 0]);
    assertNear(camera.update(1).view.distance, 7);
    assertNear(camera.viewMatrix()[14], -7);
    assert.deepEqual(camera.project([0, 0, 0]), {x: 400, y: 300});
    assert.equal(camera.project([0, 0, 9]), null);
    assert.match(camera.help(), /left-drag.*\tturn/);
    assert.equal(camera.optionAt(9999), null);
    assert.equal(camera.viewsForEyes(roam.ENGINE_NONE).length, 2);

    const saved = camera.saveView(), snapshot = camera.snapshot();
    camera.fitPoints(1, [0, 0, 0, 30, 30, 30]);
    assert.notEqual((camera.update(2), camera.saveView()), saved);
    camera.rewind(snapshot);
    assert.equal((camera.update(2), camera.saveView()), saved);

    const head = roam.defaultHead();
    roam.turnHead(head, {position: [0, 0, 0]}, [1, 0, 1], 10);
    assertNear(head.yaw, 45);
});

test('a sketch comes as lines', () => {
    const camera = new Camera('orbit');
    camera.subject(0, 1, [1, 2, 3], 0.5);
    camera.update(0);
    const lines = camera.sketch();
    assert.equal(lines.length, 48);
    for (const {to, kind} of lines) {
        assert.equal(kind, roam.SKETCH_SUBJECT);
        assertNear(Math.hypot(to.x - 1, to.y - 2, to.z - 3), 0.5);
    }
});

test('bad input names its cause, and changes nothing', () => {
    const camera = new Camera('orbit', 'distance=5'), loose = /** @type {any} */ (camera);
    const before = camera.update(0).view;
    assert.throws(() => camera.set('distanse=2'), {code: roam.ERROR_TEXT, message: /distanse/});
    assert.throws(() => camera.lookAt(0, [NaN, 0, 0], [0, 0, 0]), {code: roam.ERROR_VALUE});
    assert.throws(() => loose.set({anchor: 'focus distance=1'}), /options.anchor must be a number or one word/);
    assert.throws(() => loose.lookAt(0, {x: 1, y: 2}, [0, 0, 0]), /eye.z must be a number, not undefined/);
    assert.throws(() => loose.lookAt(0, [1, 2], [0, 0, 0]), /the length of eye must be 3, not 2/);
    assert.throws(() => loose.update(), /time must be a number/);
    assert.throws(() => loose.switch(0, 1.5), /rig must be an integer/);
    assert.throws(() => loose.shake(0, {angel: 2}), /tremor has no field angel/);
    assert.throws(() => loose.worldMesh(new Path()), /mesh must be a roam mesh/);
    assert.throws(() => new Mesh([0, 0, 0], [0, 0, 1]), {name: 'RoamError', message: /vert/});
    assert.throws(() => new Mesh([0, 0, 0], [0, 0, -1]), /indices\[2\]/);
    assert.throws(() => new Path().read(roam.FORMAT_OSG, '0 0 0 0 0 0 0 1\nnonsense'), {line: 2});
    assert.deepEqual(camera.update(1).view, before);
    camera.dispose();
    assert.throws(() => camera.update(2), /the camera has been disposed of/);
});

test('the character stands on a floor that a JavaScript callback describes', () => {
    const camera = new Camera('walk');
    camera.world(castAtFloor);
    camera.stand([0, 4, 0]);
    camera.update(0);
    camera.hold(0, 'forward', 1);
    const {body} = camera.update(3);
    assertNear(body?.feet.y ?? NaN, 2, 0.02);
    assertBetween(body?.feet.z ?? NaN, 2, 20);
});

test('what a callback throws comes out of the call, and the camera goes on', () => {
    const camera = new Camera('walk');
    let mischief = () => {};
    camera.world(query => (mischief(), castAtFloor(query)));
    camera.stand([0, 2, 0]);
    camera.hold(0, 'forward', 1);
    mischief = () => { throw new RangeError('mine'); };
    assert.throws(() => camera.update(0.02), /mine/);
    mischief = () => camera.add('orbit');
    assert.throws(() => camera.update(0.04), /cannot change/);
    mischief = () => {};
    assert.ok(camera.update(1).body);
    mischief = () => camera.dispose();
    assert.ok(camera.update(2).body);
});

test('a mover carries the character, after its mesh has been disposed of', () => {
    const camera = new Camera('chase'), mesh = new Mesh(box([-2, -1, -2], [2, 0, 2]));
    assertNear(mesh.cast({origin: [0, 5, 0], direction: [0, -1, 0]})?.distance ?? NaN, 5);
    camera.setMover(7, mesh);
    mesh.dispose();
    new Mesh(box([50, 50, 50], [51, 51, 51])); // it would get the same memory
    camera.placeMover(0, 7, {position: [0, 0, 0]});
    camera.stand([0, 0, 0]);
    for (let frame = 0; frame <= 60; frame++) {
        camera.placeMover(frame / 60, 7, {position: [0, frame / 60, 0]});
        camera.update(frame / 60);
    }
    const {body} = camera.update(1);
    assert.equal(body?.ground, 7);
    assertNear(body.feet.y, 1, 0.03);
});

test('a path is sampled, written, read and played', () => {
    const path = new Path(), copy = new Path(), camera = new Camera('path', {loop: 'once'});
    path.add({time: 0, pose: {position: [0, 0, 0]}});
    path.add({time: 2, pose: {position: [4, 0, 0]}});
    assertNear(path.sample(0.5).pose.position.x, 1);
    copy.read(roam.FORMAT_TUM, path.write(roam.FORMAT_TUM));
    assert.deepEqual(copy.keys(), path.keys());
    camera.lendPath(copy);
    copy.dispose();
    camera.update(0);
    assertNear(camera.update(5).view.pose.position.x, 4);
});

test('a tour visits both rooms, and its path outlives the planner and the camera', () => {
    const camera = new Camera('walk');
    camera.worldMesh(new Mesh(ROOMS));
    const planner = new Planner(camera);
    camera.dispose();
    planner.planTour();
    assert.equal(planner.plan(10).path, null);
    const {status, stops, rooms, path} = planner.plan();
    planner.dispose();
    assert.equal(status, roam.ROUTE_REACHED);
    assert.equal(rooms.length, 2);
    assert.deepEqual(new Set(stops.map(({feet}) => Math.sign(feet.x))), new Set([-1, 1]));
    assertBetween(path?.length() ?? NaN, 3, 60);
});

test('a route goes round the wall, or says how near it can get', () => {
    const mesh = new Mesh(ROOMS);
    assertBetween(roam.route(mesh, [-3, 1, -2], [3, 1, -2]).length(), 9.3, 13);
    assertNear(roam.tour(mesh, {seconds: 20}).duration(), 20, 1e-6);
    assert.throws(() => roam.route(mesh, [-3, 0, 0], [-20, 0, 0], {walk: true}), /no way.*nearest place is \(-5\.\d+,/);
});

test('a call that takes something away does not look like a question', () => {
    const camera = /** @type {any} */ (new Camera('walk'));
    for (const name of ['bounds', 'world', 'worldMesh', 'stand', 'setHome'])
        assert.throws(() => camera[name](), TypeError);
});

test('a callback may ask its camera, and may not change it even while that is only being asked', () => {
    const camera = new Camera('orbit');
    let mischief = () => {};
    camera.worldUp(() => (mischief(), [0, 1, 0]));
    mischief = () => assert.equal(camera.rigName(), 'orbit');
    camera.update(0);
    mischief = () => camera.worldUp(null);
    assert.throws(() => camera.localAxes([0, 0, 0]), /cannot change/);
});

test('a rig keeps a path as it was lent, and a copy keeps its lenses and its style', () => {
    const lens = {width: 640, height: 480, fx: 500, fy: 510, cx: 300, cy: 250}, camera = new Camera('path');
    const path = new Path([{time: 0, pose: {position: [0, 0, 0]}}], {flags: roam.PATH_CLOSED});
    path.addCalibrated(2, {position: [4, 0, 0]}, lens);
    assert.deepEqual(path.copy().intrinsics(1), lens);
    assert.ok(path.copy().duration() > path.duration(null));
    camera.lendPath(path);
    path.remove(1);
    camera.update(0);
    assertNear(camera.update(1).view.pose.position.x, 2);
});

test('survey coordinates keep their detail, and a direction has any length', () => {
    const far = [500000.123, 80, 4649776.456], mesh = new Mesh(ROOMS.map((value, i) => value + far[i % 3]));
    for (const ask of /** @type {const} */ (['cast', 'pick']))
        assertNear(mesh[ask]({origin: [far[0] + 2, 81, far[2]], direction: [0, 0, -7]})?.distance ?? NaN, 3, 1e-6);
});

test('a route and a tour take options, for a model in millimetres with Z up', () => {
    const turned = ROOMS.map((_, i) => 1000 * [ROOMS[i], -ROOMS[i + 1], ROOMS[i - 1]][i % 3]), mesh = new Mesh(turned);
    const options = /** @type {const} */ ({up: 'z', unit: 1000, eye_height: 1.2});
    const walk = roam.route(mesh, [-3000, 2000, 0], [3000, 2000, 0], {walk: true, ...options});
    assert.deepEqual(walk.sample(1.234), walk.sample(1.234, {flags: roam.PATH_SPLINE}));
    for (const path of [walk, roam.tour(mesh, {stand: [-3000, 2000, 0], ...options})])
        assertNear(apart(path.sample(0).pose.position, {x: -3000, y: 2000, z: 1200}), 0, 300);
    assert.throws(() => roam.tour(mesh, /** @type {any} */ ({secnds: 5})), /secnds/);
    assert.throws(() => roam.tour(new Camera('walk'), options), /has its own options/);
});

test('a recording replays, with a scene that the host loads', () => {
    let trace = '', replayed = {x: NaN, y: NaN, z: NaN};
    const camera = new Camera(), again = new Camera(), mesh = new Mesh(ROOMS);
    camera.record(text => { trace += text; });
    camera.recordLine('scene größe.obj');
    camera.worldMesh(mesh);
    camera.add('walk');
    camera.hold(0, 'forward', 1);
    const {position} = camera.update(9).view.pose;
    again.replay(trace, {
        line: (word, rest) => word === 'scene' && rest === 'größe.obj' && again.worldMesh(mesh) === 0,
        frame(_, shot) { replayed = shot.view.pose.position; },
    });
    assert.equal(apart(replayed, position), 0);
});
