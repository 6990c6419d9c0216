// Joins the page's buttons, keys and files to a visit.
import {DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_TOUCH, load} from 'roam-camera';
import {now} from 'roam-camera/dom';
import {START, level, movePlatforms} from './level.js';
import {CHASE, GO_TO, MODES, WALK} from './modes.js';
import {byId, causeOf, isTouch, make, say} from './page.js';
import {Stage} from './stage.js';
import {connectThumbs} from './thumbs.js';
import {fillTuning} from './tuning.js';
import {Visit} from './visit.js';

const CLICK_SLIP = 6; // pixels that a pointer may move in a click
const PANELS = ['help', 'tuning'];

/** @type {Stage} */
let stage;
/** @type {Visit} */
let visit;
let shownMode = 0, shownHint = '', latestFile = 0;

/** @param {import('three').Object3D} model */
function show(model) {
    const next = new Visit(stage, model);
    if (visit) {
        const old = visit.model;
        visit.dispose();
        stage.scene.remove(old);
        if (old !== level) import('./model.js').then(({disposeOf}) => disposeOf(old));
    }
    visit = next;
    Object.assign(globalThis, {visit}); // to try calls on `visit.controls` in the console
    stage.scene.add(model);
    stage.light(visit.sphere, model === level);
    if (model === level) {
        visit.controls.roam.setHome(START.home);
        visit.controls.roam.stand(START.feet, START.heading);
        visit.controls.reset();
    }
    byId('island').hidden = model === level;
    shownMode = 0;
    say();
}

/** @param {File | undefined} file */
async function open(file) {
    if (!file) return;
    const turn = ++latestFile;
    say(`Opening ${file.name}…`);
    try {
        const {readModel, surroundings} = await import('./model.js'), model = await readModel(file, stage.renderer);
        stage.scene.environment ??= surroundings(stage.renderer);
        if (turn === latestFile) show(model);
    } catch (error) {
        say(`${file.name} cannot be opened: ${causeOf(error)}.`);
    }
}

function connectFiles() {
    const input = /** @type {HTMLInputElement} */ (byId('file'));
    byId('open').addEventListener('click', () => input.click());
    input.addEventListener('change', () => {
        open(input.files?.[0]);
        input.value = '';
        byId('view').focus();
    });
    for (const type of /** @type {const} */ (['dragover', 'dragleave', 'drop'])) {
        addEventListener(type, event => {
            if (!event.dataTransfer?.types.includes('Files')) return;
            event.preventDefault();
            document.body.classList.toggle('dropping', type === 'dragover');
            if (type === 'drop') open(event.dataTransfer.files[0]);
        });
    }
    byId('island').addEventListener('click', () => act(() => show(level)));
}

/**
 * After a button has done its work, the keys are the view's again.
 * @param {() => void} work
 */
function act(work) {
    say();
    work();
    byId('view').focus();
}

/** @param {string | null} name */
function showPanel(name) {
    for (const panel of PANELS) {
        byId(panel).hidden = panel !== name;
        byId(`show-${panel}`).ariaExpanded = String(panel === name);
    }
    fillPanels();
}

function fillPanels() {
    if (!byId('tuning').hidden) fillTuning(byId('tuning'), visit.controls);
    const help = visit.controls.roam.help(isTouch ? DEVICE_TOUCH : DEVICE_MOUSE | DEVICE_KEYBOARD);
    const cells = help.trim().split(/[\t\n]/).map((text, i) => make(i % 2 ? 'dd' : 'dt', {}, text));
    byId('controls').replaceChildren(...cells);
}

function connectButtons() {
    byId('modes').append(...MODES.map(({name}, i) =>
        make('button', {title: `Key ${i + 1}`, onclick: () => act(() => visit.choose(i + 1))}, name)));
    byId('reset').addEventListener('click', () => act(() => visit.controls.reset(0.6)));
    for (const panel of PANELS)
        byId(`show-${panel}`).addEventListener('click', () => showPanel(byId(panel).hidden ? panel : null));
    byId('tools').hidden = false;
    document.querySelector('footer')?.removeAttribute('hidden');
}

/** @param {HTMLCanvasElement} canvas */
function connectView(canvas) {
    addEventListener('keydown', ({code, target, ctrlKey, altKey, metaKey, shiftKey}) => {
        if (code === 'Escape') act(() => showPanel(null));
        if ((target !== canvas && target !== document.body) || ctrlKey || altKey || metaKey || shiftKey) return;
        const digit = Number(code.replace('Digit', ''));
        if (MODES[digit - 1]) visit.choose(digit);
        if (code === 'Enter' && visit.mode === GO_TO) visit.goAnywhere();
    });
    let pressed = {x: 0, y: 0};
    canvas.addEventListener('pointerdown', event => { pressed = event; });
    canvas.addEventListener('click', ({x, y}) => {
        if (visit.mode === GO_TO && Math.hypot(x - pressed.x, y - pressed.y) < CLICK_SLIP)
            visit.goTo(2 * x / canvas.clientWidth - 1, 1 - 2 * y / canvas.clientHeight);
    });
}

function showMode() {
    const {mouse, touch, island = ''} = MODES[visit.mode - 1];
    const hint = visit.news || `${isTouch ? touch : mouse} ${visit.model === level ? island : ''}`;
    if (hint !== shownHint) byId('hint').textContent = shownHint = hint;
    if (visit.mode === shownMode) return;
    shownMode = visit.mode;
    [...byId('modes').children].forEach((button, i) => { button.ariaPressed = String(i + 1 === shownMode); });
    document.body.classList.toggle('on-foot', shownMode === CHASE || shownMode === WALK);
    fillPanels();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {WebGL2RenderingContext} context
 */
export async function start(canvas, context) {
    await load();
    stage = new Stage(canvas, context);
    show(level);
    connectButtons();
    connectView(canvas);
    connectFiles();
    connectThumbs(() => visit.controls.roam);
    const began = now();
    stage.renderer.setAnimationLoop(() => {
        movePlatforms(now() - began);
        if (visit.update()) stage.draw(visit.camera);
        showMode();
    });
}
