// Prints the names of the rigs and parts, and their options, as types. It asks the library that was just built.
import {Camera, OPTION_NUMBER, OPTION_SWITCH, load} from './package/src/index.js';
import {allTypes} from './package/src/rig-types.js';
import {wasm} from './package/src/wasm.js';

await load();
const types = allTypes(), parts = new Set();
while (wasm.roam_builtin_part(parts.size)) parts.add(wasm.roam_builtin_part(parts.size));

/** @type {(areParts: boolean) => any[]} */
const namesOf = areParts => [...types].filter(([, type]) => parts.has(type) === areParts).map(([name]) => name);
const rigNames = namesOf(false), partNames = namesOf(true);

/** @type {Map<string, {types: Set<string>, help: string}>} */
const options = new Map();

/** @param {Camera} camera */
function collect(camera) {
    for (let i = 0, option; (option = camera.optionAt(i)); i++) {
        const known = options.get(option.name) ?? {types: new Set(), help: ''};
        const choices = option.choices?.split('|').map(choice => `'${choice}'`) ?? [];
        const types = {[OPTION_NUMBER]: ['number'], [OPTION_SWITCH]: ['boolean', '0', '1']}[option.kind] ?? choices;
        for (const type of types) known.types.add(type);
        known.help ||= option.unit ? `${option.help} (${option.unit})` : option.help;
        options.set(option.name, known);
    }
}

for (const name of rigNames) collect(new Camera(name));
for (const part of partNames) {
    // A part may refuse a rig that it has no use for, or that has it already.
    const isListed = rigNames.some(rig => {
        const camera = new Camera(rig);
        try {
            camera.attach(part);
        } catch {
            return false;
        }
        collect(camera);
        return true;
    });
    if (!isListed) throw new Error(`no rig takes the part ${part}`);
}

/** @param {string[]} names */
const union = names => names.map(name => `'${name}'`).join(' | ');
const properties = [...options].map(([name, {types, help}]) =>
    ` * @property {${[...types].join(' | ')}} [${name}] ${help}`);

console.log(`// Generated from the library's tables of options.

/** @typedef {${union(rigNames)}} RigName */
/** @typedef {${union(partNames)}} PartName */

/**
 * The options of every rig and part. Each rig takes those of its own table.
 * @typedef {object} Options
${properties.join('\n')}
 */

export {};`);
