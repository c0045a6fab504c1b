// Times importing a BVH take, and the same as GLB, beside three.js's loaders, at its own length and at ten times it.
// Then times saving it as RON and opening that.
//
//     npm install --prefix bench
//     cargo build --release -p lissom-formats --example time_files
//     node bench/files.mjs target/release/examples/time_files TAKE.bvh
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';

/** Milliseconds, and for Lissom the most bytes held during the first run. @typedef {{ first: number, fastest: number, peak: number }} Timing */

const [program, take] = process.argv.slice(2);
using scratch = mkdtempDisposableSync(join(tmpdir(), 'lissom-'));

/** Each timing has a process of its own. @type {(command: string, ...words: string[]) => Timing} */
const run = (command, ...words) => JSON.parse(execFileSync(command, words, { encoding: 'utf8', stdio: 'pipe' }));

/** Times the two by turns, and keeps the best of each. @type {(stage: string, file: string, rounds: number) => Timing[]} */
function race(stage, file, rounds) {
  const commands = [[program], [process.execPath, join(import.meta.dirname, 'three.mjs')]];
  const all = Array.from({ length: rounds }, () => commands.map((command) => run(...command, stage, file)));
  /** @type {(side: number, figure: keyof Timing) => number} */
  const best = (side, figure) => Math.min(...all.map((round) => round[side][figure]));
  return [0, 1].map((side) => ({ first: best(side, 'first'), fastest: best(side, 'fastest'), peak: all[0][side].peak }));
}

/** @type {(figures: Record<string, number>) => Record<string, number>} */
const rounded = (figures) => Object.fromEntries(Object.entries(figures).map(([name, own]) => [name, +own.toPrecision(3)]));

/** @type {(file: string, laps: number) => string} */
function repeated(file, laps) {
  const [, head, frames, period, rows] = readFileSync(file, 'utf8').match(/^(.*?)Frames:\s*(\d+)\s*([^\n]*\n)(.*)/s);
  const copy = join(scratch.path, `take_x${laps}.bvh`);
  writeFileSync(copy, `${head}Frames: ${frames * laps}\n${period}${(rows.trim() + '\n').repeat(laps)}`);
  return copy;
}

const tiny = { bvh: join(import.meta.dirname, '../formats/tests/models/arm.bvh'), glb: join(scratch.path, 'arm.glb') };
run(program, 'save', tiny.bvh, tiny.glb);
/** What the program holds with next to nothing to import, which is mostly its own code. @type {(file: string) => number} */
const idle = (file) => run(program, 'pose', tiny[extname(file).slice(1)]).peak;

/** @type {Record<string, Record<string, number>>[]} */
const [imports, others] = [{}, {}];
for (const bvh of [repeated(take, 1), repeated(take, 10)]) {
  const [glb, ron] = ['glb', 'ron'].map((extension) => bvh.replace(/bvh$/, extension));
  run(program, 'save', bvh, glb);
  // A GLB is read so quickly that one round would mostly measure other work on the machine.
  for (const [file, rounds] of [[bvh, 1], [glb, 5]]) {
    for (const stage of ['document', 'pose']) {
      const [[ours, theirs], bytes] = [race(stage, file, rounds), statSync(file).size];
      imports[`${basename(file)} ${stage}`] = rounded({
        MB: bytes / 1e6, ms: ours.fastest, 'three.js': theirs.fastest, ratio: theirs.fastest / ours.fastest,
        'first ms': ours.first, 'first three.js': theirs.first, 'first ratio': theirs.first / ours.first,
        'peak / file': ours.peak / bytes, 'growth / file': (ours.peak - idle(file)) / bytes,
      });
    }
  }
  const editor = run(program, 'editor', glb);
  others[basename(bvh, '.bvh')] = rounded({
    'save ms': run(program, 'save', glb, ron).fastest, 'RON MB': statSync(ron).size / 1e6,
    'open ms': run(program, 'pose', ron).fastest,
    'GLB for the editor, ms': editor.fastest, 'its growth / file': (editor.peak - idle(glb)) / statSync(glb).size,
  });
}
console.table(imports);
console.log(`Growth is the peak less the ${(idle(tiny.glb) / 1e6).toFixed(1)} MB or so that a tiny file of its kind takes.`);
console.table(others);
