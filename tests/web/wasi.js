// usage: node wasi.js PROGRAM.wasm [ARGUMENT...]
// Runs a WebAssembly program, which may use the files in the current folder.
import {readFileSync} from 'node:fs';
import {WASI} from 'node:wasi';

const args = process.argv.slice(2);
const wasi = new WASI({version: 'preview1', args, preopens: {'.': '.'}, returnOnExit: true});
const program = await WebAssembly.compile(new Uint8Array(readFileSync(args[0])));
process.exitCode = wasi.start(await WebAssembly.instantiate(program, {wasi_snapshot_preview1: wasi.wasiImport}));
