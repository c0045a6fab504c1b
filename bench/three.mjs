// Times three.js as `time_files` times Lissom, and prints the same JSON: `node bench/three.mjs document|pose FILE`.
import { AnimationMixer } from 'three';
import { loadBvh, loadGlb } from './loaders.mjs';

/** As in `time_files`: so many runs, unless they come to so many milliseconds first. */
const [RUNS, ENOUGH] = [10, 3000];

const [stage, file] = process.argv.slice(2);

/** @type {() => Promise<[import('three').Object3D, import('three').AnimationClip]>} */
async function load() {
  if (file.endsWith('.bvh')) {
    const { skeleton, clip } = loadBvh(file);
    return [skeleton.bones[0], clip];
  }
  const { scene, animations } = await loadGlb(file);
  return [scene, animations[0]];
}

/** @type {number[]} */
const times = [];
while (times.length < RUNS && times.reduce((sum, own) => sum + own, 0) < ENOUGH) {
  const start = performance.now();
  const [root, clip] = await load();
  if (stage === 'pose') new AnimationMixer(root).clipAction(clip).play().getMixer().update(0);
  times.push(performance.now() - start);
}
console.log(JSON.stringify({ first: times[0], fastest: Math.min(...times) }));
