// Times importing, saving and opening a BVH take beside three.js's loaders, at its own length and at ten times it,
// and checks that three.js plays an exported file as Lissom does.
//
//     npm install --no-save --prefix bench three
//     cargo build --release -p lissom-editor -p lissom-formats --bin lissom --example time_files
//     node bench/files.mjs target/release TAKE.bvh [FILE...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const [programs, take, ...others] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'lissom-'));
/** @type {(program: string, ...words: string[]) => Buffer} */
const run = (program, ...words) => execFileSync(join(programs, program), words, { maxBuffer: 2 ** 30 });

// Textures need a browser, and nothing here looks at them.
const gltfLoader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => null }));
/** @type {(file: string) => Promise<import('three/addons/loaders/GLTFLoader.js').GLTF>} */
const loadGlb = (file) => gltfLoader.parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
/** @type {(file: string) => object} */
const loadBvh = (file) => new BVHLoader().parse(readFileSync(file, 'utf8'));

/** @type {(work: () => unknown) => Promise<number>} */
async function fastest(work) {
  let best = Infinity;
  for (let count = 0; count < 5; count++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

/** @type {(file: string, theirLoader: (file: string) => unknown) => Promise<Record<string, number>>} */
async function time(file, theirLoader) {
  const ours = JSON.parse(run('examples/time_files', file, join(scratch, 'saved.ron')));
  const [theirs, bytes] = [await fastest(() => theirLoader(file)), statSync(file).size];
  const figures = {
    MB: bytes / 1e6, 'import ms': ours.import, 'three.js ms': theirs, ratio: theirs / ours.import,
    'peak / file': ours.peak / bytes, 'RON MB': statSync(join(scratch, 'saved.ron')).size / 1e6,
    'save ms': ours.save, 'open ms': ours.open,
  };
  return Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, +figure.toFixed(1)]));
}

/** @type {(file: string, laps: number) => string} */
function repeated(file, laps) {
  const [, head, frames, period, rows] = readFileSync(file, 'utf8').match(/(.*)Frames:\s*(\d+)\s*([^\n]*\n)(.*)/s);
  const copy = join(scratch, `take_x${laps}.bvh`);
  writeFileSync(copy, `${head}Frames: ${frames * laps}\n${period}${(rows.trim() + '\n').repeat(laps)}`);
  return copy;
}

// The furthest that any node is from where Lissom puts it in the source, as a share of the scene's size.
/** @type {(file: string) => Promise<number>} */
async function worstDifference(file) {
  const exported = join(scratch, 'exported.glb');
  run('lissom', 'convert', file, exported);
  const gltf = await loadGlb(exported);
  const [nodes, mixer] = [await gltf.parser.getDependencies('node'), new AnimationMixer(gltf.scene)];
  let [worst, size] = [0, 1];
  for (const [index, { name, duration }] of JSON.parse(run('lissom', 'info', file, '--json')).animations.entries()) {
    const times = Array.from({ length: 97 }, (_, step) => `--time=${(duration * (step + 0.37)) / 97}`);
    for (const sample of JSON.parse(run('lissom', 'sample', file, `--animation=${name}`, ...times))) {
      mixer.stopAllAction().clipAction(gltf.animations[index]).setLoop(LoopOnce).play().clampWhenFinished = true;
      mixer.setTime(sample.time);
      for (const [node, { world }] of sample.nodes.entries()) {
        worst = Math.max(worst, nodes[node].getWorldPosition(new Vector3()).distanceTo(new Vector3(...world)));
        size = Math.max(size, Math.hypot(...world));
      }
    }
  }
  return worst / size;
}

/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const bvh of [repeated(take, 1), repeated(take, 10)]) {
  const glb = bvh.replace(/bvh$/, 'glb');
  run('lissom', 'convert', bvh, glb);
  table[basename(bvh)] = await time(bvh, loadBvh);
  table[basename(glb)] = await time(glb, loadGlb);
}
console.table(table);
for (const file of [take, ...others]) {
  console.log(`${basename(file)}: three.js plays the export within ${(await worstDifference(file)).toExponential(1)}`);
}
rmSync(scratch, { recursive: true });
