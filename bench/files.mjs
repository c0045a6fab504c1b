// Times importing, saving and opening a BVH take beside three.js's loaders, at its own length and at ten times it.
//
//     npm install --prefix bench
//     cargo build --release -p lissom-formats --example time_files
//     node bench/files.mjs target/release/examples/time_files TAKE.bvh
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { loadBvh, loadGlb } from './loaders.mjs';

/** As in `time_files`. */
const RUNS = 5;

const [program, take] = process.argv.slice(2);
using scratch = mkdtempDisposableSync(join(tmpdir(), 'lissom-'));
/** @type {(file: string, saved: string) => { import: number, save: number, open: number, peak: number }} */
const timeFiles = (file, saved) => JSON.parse(execFileSync(program, [file, saved], { encoding: 'utf8' }));
/** The memory that the program holds with next to nothing to import. */
const idle = timeFiles(join(import.meta.dirname, '../formats/tests/models/arm.bvh'), join(scratch.path, 'tiny.ron')).peak;

/** @type {(work: () => unknown) => Promise<number>} */
async function fastest(work) {
  let best = Infinity;
  for (let count = 0; count < RUNS; count++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** @type {(file: string, theirLoader: (file: string) => unknown) => Promise<Record<string, number>>} */
async function time(file, theirLoader) {
  const saved = join(scratch.path, 'saved.ron');
  const [ours, theirs, bytes] = [timeFiles(file, saved), await fastest(() => theirLoader(file)), statSync(file).size];
  const figures = {
    MB: bytes / 1e6, 'import ms': ours.import, 'three.js ms': theirs, ratio: theirs / ours.import,
    'peak / file': ours.peak / bytes, 'growth / file': (ours.peak - idle) / bytes,
    'RON MB': statSync(saved).size / 1e6, 'save ms': ours.save, 'open ms': ours.open,
  };
  return Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, +figure.toPrecision(3)]));
}

/** @type {(file: string, laps: number) => string} */
function repeated(file, laps) {
  const [, head, frames, period, rows] = readFileSync(file, 'utf8').match(/^(.*?)Frames:\s*(\d+)\s*([^\n]*\n)(.*)/s);
  const copy = join(scratch.path, `take_x${laps}.bvh`);
  writeFileSync(copy, `${head}Frames: ${frames * laps}\n${period}${(rows.trim() + '\n').repeat(laps)}`);
  return copy;
}

/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const bvh of [repeated(take, 1), repeated(take, 10)]) {
  const glb = bvh.replace(/bvh$/, 'glb');
  timeFiles(bvh, glb);
  table[basename(bvh)] = await time(bvh, loadBvh);
  table[basename(glb)] = await time(glb, loadGlb);
}
console.table(table);
console.log(`Growth is the peak less the ${(idle / 1e6).toFixed(1)} MB that a tiny file takes.`);
