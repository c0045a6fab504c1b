// Exports each file as GLB, and fails unless gltf-validator finds no error and three.js plays it as Lissom plays the file.
//
//     npm install --prefix bench
//     node bench/exports.mjs target/debug/lissom samples/*.ron samples/motion/*.ron
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import validator from 'gltf-validator';
import { AnimationMixer, LoopOnce, MathUtils, Quaternion, Vector3 } from 'three';
import { loadGlb } from './loaders.mjs';

/** @typedef {{ position: number, degrees: number, scale: number, weights: number }} Differences */
/** @typedef {{ world: number[], rotation: number[], scale: number[], weights?: number[] }} Sampled */

/** A few times the baking tolerance, which adds up through a hierarchy. Positions count against the scene's size. */
const LIMITS = { position: 5e-4, degrees: 0.02, scale: 5e-4, weights: 5e-4 };
const TIMES = 61;

const [program, ...files] = process.argv.slice(2);
/** @type {(...words: string[]) => string} */
const lissom = (...words) => execFileSync(program, words, { maxBuffer: 2 ** 30, encoding: 'utf8', stdio: 'pipe' });

/** @type {(file: string) => Promise<string[]>} */
async function errors(file) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0).map(({ pointer, message }) => `${pointer}: ${message}`);
}

/** @type {(theirs: import('three').Object3D, ours: Sampled) => Differences} */
function differences(theirs, { world, rotation, scale, weights = [] }) {
  const turn = new Quaternion(...rotation).conjugate().multiply(theirs.quaternion);
  // A mesh of several parts is a group of them.
  const influences = (theirs.isMesh ? theirs : theirs.children[0])?.morphTargetInfluences ?? weights;
  return {
    position: theirs.getWorldPosition(new Vector3()).distanceTo(new Vector3(...world)),
    degrees: MathUtils.radToDeg(2 * Math.atan2(Math.hypot(turn.x, turn.y, turn.z), Math.abs(turn.w))),
    scale: theirs.scale.distanceTo(new Vector3(...scale)) / Math.max(1, ...scale.map(Math.abs)),
    weights: Math.max(0, ...weights.map((weight, index) => Math.abs(weight - influences[index]))),
  };
}

/** The most that any node differs in any animation. @type {(source: string, exported: string) => Promise<Differences>} */
async function worstDifferences(source, exported) {
  const gltf = await loadGlb(exported);
  const [nodes, mixer] = [await gltf.parser.getDependencies('node'), new AnimationMixer(gltf.scene)];
  const worst = { position: 0, degrees: 0, scale: 0, weights: 0 };
  let size = 1;
  for (const [index, { name, duration }] of JSON.parse(lissom('info', source, '--json')).animations.entries()) {
    const times = Array.from({ length: TIMES }, (_, step) => `--time=${(duration * (step + 0.371)) / TIMES}`);
    for (const sample of JSON.parse(lissom('sample', source, `--animation=${name}`, ...times))) {
      mixer.stopAllAction().clipAction(gltf.animations[index]).setLoop(LoopOnce).play().clampWhenFinished = true;
      mixer.setTime(sample.time);
      for (const [node, ours] of sample.nodes.entries()) {
        for (const [kind, own] of Object.entries(differences(nodes[node], ours))) worst[kind] = Math.max(worst[kind], own);
        size = Math.max(size, Math.hypot(...ours.world));
      }
    }
  }
  return { ...worst, position: worst.position / size };
}

if (files.length === 0) throw new Error('usage: node bench/exports.mjs LISSOM FILE...');
using scratch = mkdtempDisposableSync(join(tmpdir(), 'lissom-'));
for (const file of files) {
  const exported = join(scratch.path, 'exported.glb');
  lissom('convert', file, exported);
  const [invalid, worst] = [await errors(exported), Object.entries(await worstDifferences(file, exported))];
  const isGood = invalid.length === 0 && worst.every(([kind, own]) => own <= LIMITS[kind]);
  const figures = worst.map(([kind, own]) => `${kind} ${own.toExponential(1)}`).join(', ');
  console.log([`${isGood ? 'ok  ' : 'FAIL'} ${file}: ${figures}`, ...invalid.slice(0, 10)].join('\n     '));
  if (!isGood) process.exitCode = 1;
}
