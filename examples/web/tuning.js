// A panel for the live rig's options. It knows none of them: all comes from the rig's own table.
import {OPTION_CHOICE, OPTION_SWITCH, RoamError} from 'roam-camera';
import {make, say} from './page.js';

/** @import {Camera, Option} from 'roam-camera' */

/**
 * @param {Camera} camera
 * @returns {Option[]}
 */
function listedOptions(camera) {
    const options = [];
    for (let i = 0, option; (option = camera.optionAt(i)); i++)
        if (!camera.optionIsHidden(i)) options.push(option);
    return options;
}

/**
 * A field, with a way to show a number in it, and to read it as a word.
 * @param {Option} option
 * @returns {{field: HTMLInputElement | HTMLSelectElement, show: (value: number) => void, word: () => string}}
 */
function fieldFor({name, kind, choices, least, most}) {
    if (kind === OPTION_CHOICE) {
        const field = make('select', {name}, ...(choices ?? '').split('|').map(choice => make('option', {}, choice)));
        return {field, show: value => { field.selectedIndex = value; }, word: () => field.value};
    }
    if (kind === OPTION_SWITCH) {
        const field = make('input', {name, type: 'checkbox'});
        return {field, show: value => { field.checked = value !== 0; }, word: () => field.checked ? '1' : '0'};
    }
    const field = make('input', {name, type: 'number', min: `${least}`, max: `${most}`, step: 'any'});
    return {field, show: value => { field.value = `${Number(value.toPrecision(6))}`; }, word: () => field.value};
}

/**
 * @param {HTMLElement} panel
 * @param {import('roam-camera/three').RoamControls} controls
 */
export function fillTuning(panel, controls) {
    const rows = listedOptions(controls.roam).map(option => {
        const parts = fieldFor(option), help = option.unit ? `${option.help} (${option.unit})` : option.help;
        const label = make('label', {}, make('span', {}, option.name), parts.field, make('small', {}, help));
        return {option, label, ...parts};
    });

    // One option may change others, as a preset does.
    const refresh = () => rows.forEach(row => row.show(controls.roam.getNumber(row.option.name)));
    refresh();
    const before = rows.map(row => row.word()), changes = make('code');
    for (const {option, field, word} of rows) {
        field.addEventListener('change', () => {
            try {
                if (word()) controls.set(`${option.name}=${word()}`);
                say();
            } catch (error) {
                if (!(error instanceof RoamError)) throw error;
                say(error.message);
            }
            refresh();
            const changed = rows.filter((row, i) => row.word() !== before[i]);
            changes.textContent = changed.map(row => `${row.option.name}=${row.word()}`).join(' ');
        });
    }

    const search = make('input', {type: 'search'});
    search.addEventListener('input', () => {
        for (const {label} of rows) label.hidden = !label.textContent.includes(search.value.toLowerCase());
    });
    panel.replaceChildren(make('h2', {}, `Options of the rig “${controls.rig}”`), changes,
                          make('label', {}, 'Find an option', search), ...rows.map(row => row.label));
}
