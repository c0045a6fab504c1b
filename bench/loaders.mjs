// three.js's loaders, for files on the disk.
import { readFileSync } from 'node:fs';
import { BVHLoader } from 'three/addons/loaders/BVHLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// Textures need a browser, and nothing here looks at them.
const gltfLoader = new GLTFLoader().register(() => ({ name: 'no textures', loadTexture: async () => null }));

/** @type {(file: string) => Promise<import('three/addons/loaders/GLTFLoader.js').GLTF>} */
export function loadGlb(file) {
  const { buffer, byteOffset, length } = readFileSync(file);
  return gltfLoader.parseAsync(length === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + length), '');
}

/** @type {(file: string) => import('three/addons/loaders/BVHLoader.js').BVH} */
export const loadBvh = (file) => new BVHLoader().parse(readFileSync(file, 'utf8'));
