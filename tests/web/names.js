// The package's public names, from its types. Run as a program, this prints them, for a new release's list.
import {fileURLToPath} from 'node:url';
import ts from 'typescript';
import {inBuild} from './common.js';

const ENTRIES = {'roam-camera': '', 'roam-camera/dom': 'dom/', 'roam-camera/three': 'three/'};

/** Options are promised, and listed, with the library's own. */
export function names() {
    const files = Object.values(ENTRIES).map(folder => inBuild(`js/package/types/${folder}index.d.ts`));
    const program = ts.createProgram(files, {module: ts.ModuleKind.NodeNext, types: []});
    const checker = program.getTypeChecker();

    /** @param {ts.Symbol} member */
    const isOurs = member => member.declarations?.some(one => one.getSourceFile().fileName.includes('/package/types/'));

    /** @param {ts.Symbol} exported */
    function membersOf(exported) {
        const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
        const types = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
        const members = symbol.name === 'Options' ? [] : types.flatMap(type => type.getProperties());
        return members.filter(isOurs).map(({name}) => `.${name}`).filter(name => !name.includes('#'));
    }

    return Object.keys(ENTRIES).flatMap((entry, i) => {
        const module = checker.getSymbolAtLocation(/** @type {ts.SourceFile} */ (program.getSourceFile(files[i])));
        return checker.getExportsOfModule(/** @type {ts.Symbol} */ (module))
            .flatMap(one => ['', ...membersOf(one)].map(member => `${entry} ${one.name}${member}`));
    }).sort();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(names().join('\n'));
