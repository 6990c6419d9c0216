// roam: timed input in, camera out.
export * from './generated/constants.js';
export * from './generated/functions.js';
export * from './generated/options.js';
export * from './generated/types.js';
export * from './objects.js';
export {route, tour} from './routes.js';
export {RoamError, load} from './wasm.js';
