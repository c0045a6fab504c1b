#!/usr/bin/env node
// Checks each `cargo`, `node` and script command in the manual. Those of `lissom` itself are among the editor's tests.
//
//     .ci/commands.mjs               checks that all they name exists, and runs the programs from the dev build
//     .ci/commands.mjs --all [TEXT]  runs them as they are written, or only those with TEXT in them
//
// With --all it installs into a scratch folder, and takes as long as several release builds. Windows open on
// a display of its own, so it needs Xvfb and xdotool.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, existsSync, globSync, mkdirSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

/** @typedef {{ line: string, folder: string, words: string[] }} Command */
/** @typedef {{ name: string, kind: string[] }} Target */
/** @typedef {{ name: string, manifest_path: string, features: object, targets: Target[] }} Package */

const { values: { all }, positionals: [only = ''] } =
  parseArgs({ options: { all: { type: 'boolean' } }, allowPositionals: true });
process.chdir(join(import.meta.dirname, '..'));
using scratch = mkdtempDisposableSync(join(tmpdir(), 'lissom-'));
const clips = join(scratch.path, 'clips');
const take = 'formats/tests/models/arm.bvh';

/** What the manual leaves to the reader. */
const STAND_INS = new Map(Object.entries({
  'hero.glb': join(clips, 'hero.glb'), 'path/to/cards.ron': 'samples/cards.ron', URL: pathToFileURL('.').href,
  FOLDER: clips, FILE: take, TOLERANCE: '0.01', LAPS: '2',
}));
/** Scripts that the manual names without their arguments, given the folder of a build. */
const ARGUMENTS = new Map(Object.entries({
  'bench/exports.mjs': (/** @type {string} */ build) => [`${build}/lissom`, 'samples/ball.ron'],
  'bench/files.mjs': (/** @type {string} */ build) => [`${build}/examples/time_files`, take],
}));
/** What makes an example quick. */
const QUICK = new Map([['growth', ['chain.ron']]]);
/** It writes into the checkout. Its own test compares what it would write. */
const ONLY_APART = ['synthesize'];

/** @type {(folder: string) => { packages: Package[], target_directory: string }} */
const readWorkspace = (folder) =>
  JSON.parse(execFileSync('cargo', ['metadata', '--no-deps', '--format-version=1'], { cwd: folder, encoding: 'utf8' }));
/** @type {Map<string, ReturnType<readWorkspace>>} */
const workspaces = new Map();
const workspace = (folder = '.') => workspaces.getOrInsertComputed(folder, readWorkspace);
const [debug, release] = ['debug', 'release'].map((profile) => join(workspace().target_directory, profile));

/** @returns {Command[]} */
function commandsInManual() {
  const lines = globSync(['README.md', 'docs/**/*.md']).sort().flatMap((page) =>
    readFileSync(page, 'utf8').split('```').flatMap((part, index) =>
      index % 2 ? part.split('\n') : part.split('`').filter((_, at) => at % 2)));
  const start = /^(cd \S+ && )?(\w+=\S+ )*(cargo |node |npm |bench\/[\w.]+( |$)|\.ci\/\S|--example )/;
  const tidied = lines.map((line) => line.replace(/ #.*|\[.*?\]/g, '').replace(/\s+/g, ' ').trim());
  // A bare `--example` follows a whole command for another of the samples.
  const whole = tidied.filter((line) => start.test(line))
    .map((line) => line.replace(/^--example/, 'cargo run --release -p lissom-samples $&'));
  return [...new Set(whole)].map((line) => {
    const [, folder = '.', rest] = line.match(/^(?:cd (\S+) && )?(.*)/);
    return { line, folder, words: rest.split(' ').map((word) => STAND_INS.get(word) ?? word) };
  });
}

/** @type {(words: string[]) => string[]} */
const withoutVariables = (words) => words.slice(words.findIndex((word) => !word.includes('=')));

/** Cargo's own options. One that is not listed is refused, so that it cannot go unchecked. @param {string[]} words */
function cargoOptions(words) {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const options = {
    package: { ...text, short: 'p' }, example: text, bench: text, test: text, features: text, path: text, git: text,
    release: flag, locked: flag, open: flag,
  };
  const { values, positionals: [, verb, ...rest] } = parseArgs({ args: words, options, allowPositionals: true });
  return { ...values, verb, rest };
}

/** Throws unless everything that a command names is there. @param {Command} command */
function verify({ folder, words }) {
  const [program, script] = withoutVariables(words);
  if (program === 'npm') return accessSync(join(words[words.indexOf('--prefix') + 1], 'package.json'));
  if (program === 'node') return accessSync(script);
  if (program !== 'cargo') return accessSync(program, ARGUMENTS.has(program) ? constants.R_OK : constants.X_OK);
  const options = cargoOptions(withoutVariables(words));
  const name = options.git ? options.rest[0] : options.package;
  const packages = workspace(folder).packages.filter((own) =>
    (!name || own.name === name) && (!options.path || own.manifest_path === join(process.cwd(), options.path, 'Cargo.toml')));
  /** @type {(what: string, isThere: (own: Package) => boolean) => void} */
  const need = (what, isThere) => {
    if (!packages.some(isThere)) throw new Error(`there is no ${what}`);
  };
  /** @type {(kind: string, name?: string) => void} */
  const needTarget = (kind, name) => need(`${kind} ${name ?? 'target'}`, ({ targets }) =>
    targets.some((own) => own.kind.includes(kind) && (!name || own.name === name)));
  need('such package', () => true);
  ['example', 'bench', 'test'].filter((kind) => options[kind]).forEach((kind) => needTarget(kind, options[kind]));
  options.features?.split(',').forEach((feature) => need(`feature ${feature}`, (own) => feature in own.features));
  const kind = { run: options.example ? 'example' : 'bin', install: 'bin', bench: 'bench', doc: 'lib', test: 'lib' }[options.verb];
  if (!kind && options.verb !== 'build') throw new Error(`\`cargo ${options.verb}\` is not known here`);
  if (kind) needTarget(kind);
  // A filter that matches no test would pass.
  const filter = options.verb === 'test' && options.rest.find((word) => !word.startsWith('-'));
  if (filter) need(`module of tests called ${filter}`, (own) =>
    globSync(`tests/**/${filter}{,.rs}`, { cwd: dirname(own.manifest_path) }).length > 0);
}

/** What to run for a command in CI, if anything. @type {(command: Command) => string[] | undefined} */
function quickly({ words }) {
  if (ARGUMENTS.has(words[0])) return ['node', words[0], ...ARGUMENTS.get(words[0])(debug)];
  if (words[0] !== 'cargo' || words[1] !== 'run') return;
  const { example, rest } = cargoOptions(words);
  if (ONLY_APART.includes(example)) return;
  return [example ? join(debug, 'examples', example) : join(debug, 'lissom'), ...rest, ...QUICK.get(example) ?? []];
}

/** The scripts of `.ci` are left to their own jobs. @type {(command: Command) => string[] | undefined} */
function asWritten({ words }) {
  if (words[0].startsWith('.ci/')) return;
  if (!ARGUMENTS.has(words[0])) return ['env', ...words];
  execFileSync('cargo', ['build', '--quiet', '--release', '--bin', 'lissom', '--example', 'time_files'], { stdio: 'inherit' });
  return ['node', words[0], ...ARGUMENTS.get(words[0])(release)];
}

/** A program passes if it ends well, or if it shows a window and is still running a moment later.
 * @type {(words: string[], folder: string, env: NodeJS.ProcessEnv) => Promise<void>} */
async function run([program, ...words], cwd, env) {
  const child = spawn(program, words, { cwd, env, stdio: all ? ['ignore', 'inherit', 'inherit'] : ['ignore', 'ignore', 'pipe'] });
  const messages = child.stderr?.toArray();
  const ending = once(child, 'exit');
  const hasEnded = (/** @type {number} */ patience) => Promise.race([ending.then(() => true), sleep(patience, false)]);
  const hasWindow = () => spawnSync('xdotool', ['search', '--onlyvisible', '--name', '.'], { env }).status === 0;
  while (!await hasEnded(100)) {
    if (hasWindow() && !await hasEnded(all ? 3000 : 600)) {
      // `env` and `cargo run` each become the program, so this is its id.
      child.kill('SIGKILL');
      return void await ending;
    }
  }
  if (child.exitCode !== 0) throw new Error(`it ended with ${child.exitCode ?? child.signalCode}\n${(await messages)?.join('') ?? ''}`);
}

execFileSync('cargo', ['build', '--quiet', '--locked', '--bins', '--examples'], { stdio: 'inherit' });
if (!existsSync('bench/node_modules')) execFileSync('npm', ['install', '--silent', '--prefix', 'bench']);
mkdirSync(clips);
execFileSync(join(debug, 'lissom'), ['convert', 'samples/figure.ron', STAND_INS.get('hero.glb'), '--animation', 'walk'], { stdio: 'pipe' });

using server = spawn('Xvfb', ['-displayfd', '1', '-noreset', '-screen', '0', '1440x900x24'], { stdio: ['ignore', 'pipe', 'ignore'] });
await once(server, 'spawn');
const display = String(await once(server.stdout, 'data')).trim();
// Nothing is installed, remembered or opened in a browser outside the scratch folder.
const env = {
  ...process.env, DISPLAY: `:${display}`, WAYLAND_DISPLAY: undefined, BROWSER: 'true',
  XDG_DATA_HOME: scratch.path, XDG_RUNTIME_DIR: scratch.path, CARGO_INSTALL_ROOT: scratch.path,
};

const commands = commandsInManual().filter(({ line }) => line.includes(only));
if (commands.length === 0) throw new Error('the manual has no such command');
for (const command of commands) {
  try {
    verify(command);
    const words = all ? asWritten(command) : quickly(command);
    if (words) await run(words, command.folder, env);
    console.log(`${words ? 'ran:   ' : 'exists:'} ${command.line}`);
  } catch (error) {
    console.log(`FAILED: ${command.line}: ${error.message}`);
    process.exitCode = 1;
  }
}
