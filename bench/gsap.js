// Times GSAP's seek on the timeline that src/timelines.rs builds: node gsap.js CHANNELS STEPS.
// Prints the nanoseconds of a random seek, then every channel's value halfway through.
// @ts-check

const { gsap } = require("./target/peers/node_modules/gsap");

/** @type {number[]} */
const [channels, steps] = process.argv.slice(2).map(Number);
/** @type {{x: number}[]} */
const targets = Array.from({ length: channels }, () => ({ x: 0 }));
const timeline = gsap.timeline({ paused: true });
for (let step = 0; step < steps; step++) {
  timeline.to(targets[(step * 37) % channels], { x: (step % 17) + 1, duration: 0.125, ease: "power1.inOut" });
}
// Tweens read their starting values when they are first reached.
timeline.progress(1).progress(0);

/** @type {(count: number) => number} */
const nanosecondsOfSeek = (count) => {
  const start = process.hrtime.bigint();
  for (let seek = 1; seek <= count; seek++) timeline.seek(((seek * 0.618033988749895) % 1) * timeline.duration());
  return Number(process.hrtime.bigint() - start) / count;
};

nanosecondsOfSeek(500);
const rounds = Array.from({ length: 15 }, () => nanosecondsOfSeek(50)).sort((a, b) => a - b);
timeline.seek(timeline.duration() / 2 + 0.03125);
console.log([rounds[7], ...targets.map((target) => target.x)].join(" "));
gsap.ticker.sleep();
