// The ways of moving that the page shows off. A mode's rig has the id of its place here, from 1.

/**
 * @typedef {object} Mode
 * @property {string} name
 * @property {import('roam-camera').RigName} rig
 * @property {import('roam-camera').Options} [options]
 * @property {string} mouse a hint
 * @property {string} touch the same for fingers
 * @property {string} [island] more of it, for the island alone
 */

const RIDE = 'The yellow platforms carry you.';

/** @type {Mode[]} */
export const MODES = [
    {
        name: 'Orbit', rig: 'orbit', options: {fit_margin: 0.25},
        mouse: 'Drag or use the arrow keys to turn. Scroll to zoom, and right-drag to slide.',
        touch: 'Drag to turn. Pinch to zoom, and slide with two fingers.',
    },
    {
        name: 'Chase', rig: 'chase', options: {capture_pointer: false}, island: RIDE,
        mouse: 'W A S D to run, Space to jump. Drag to look round.',
        touch: 'Run with the stick, and drag to look round.',
    },
    {
        name: 'Walk', rig: 'walk', island: RIDE,
        mouse: 'W A S D to walk. Click to look with the mouse; Esc frees it.',
        touch: 'Walk with the stick, and drag to look round.',
    },
    {
        name: 'Go to', rig: 'chase', options: {capture_pointer: false, distance: 9, start_pitch: -30},
        mouse: 'Click a place, and the figure finds its own way there. Enter picks one for you.',
        touch: 'Tap a place, and the figure finds its own way there.',
    },
    {
        name: 'Tour', rig: 'path', options: {loop: 'swing', switch_time: 1.8},
        mouse: 'roam planned this tour just now, from the shape of the place. P pauses.',
        touch: 'roam planned this tour just now, from the shape of the place. A double tap pauses.',
    },
];

export const [ORBIT, CHASE, WALK, GO_TO, TOUR] = MODES.map((_, i) => i + 1);
