// Loaded before every Node script of a trial. It writes the same log as the Python watchers.
const fs = require("node:fs");
const net = require("node:net");
const Module = require("node:module");
const { dirname, resolve } = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { anything, packageOf } = require("./node_stand_ins.cjs");

const trial = JSON.parse(process.env.DABHAND_TRIAL);
const { appendFileSync, existsSync, mkdirSync, writeFileSync } = fs;
const noted = new Set();
let isAside = false;
Error.stackTraceLimit = 40;

/** Nearest first, without the watchers' own. */
function callers() {
  const places = new Error().stack.matchAll(/(?:file:\/\/|\(|at )(\/.*?|node:.*?):(\d+):\d+/g);
  return [...places].filter(([, file]) => !file.includes("/dabhand_kit/"));
}

const isTheSkills = (caller) => caller?.[1].startsWith("/skills/");

function note(kind, target) {
  const [, file = null, line = null] = callers().find(isTheSkills) ?? [];
  const event = JSON.stringify([kind, String(target), file, line && Number(line)]);
  if (!noted.has(event)) appendFileSync(trial.log, `${event}\n`);
  noted.add(event);
}

/** Has `listener` see the arguments first. Nothing that it does or throws reaches the script. */
function before(owner, names, listener) {
  for (const name of names.split(" ").filter((one) => owner[one])) {
    owner[name] = new Proxy(owner[name], {
      apply(real, self, given) {
        quietly(() => listener(...given));
        return Reflect.apply(real, self, given);
      },
    });
  }
}

function quietly(action) {
  if (isAside) return;
  isAside = true;
  try {
    action();
  } catch {
    // An argument of some other shape, or a folder that cannot be written.
  }
  isAside = false;
}

function noteHost(host, port) {
  note("host", [undefined, 80, 443].includes(port && Number(port)) ? host : `${host}:${port}`);
}

function noteAddress(address) {
  const { hostname, port } = new URL(address?.url ?? address);
  if (hostname) noteHost(hostname, port || undefined);
}

function touched(kind, given, slash = "") {
  if (!isTheSkills(callers()[0])) return;
  const path = resolve(given instanceof URL ? fileURLToPath(given) : given);
  note(kind, path + slash);
  if (!path.startsWith(process.env.HOME) && !path.startsWith(resolve("drive"))) return;
  mkdirSync(slash ? path : dirname(path), { recursive: true });
  if (kind === "read" && !existsSync(path)) writeFileSync(path, "{}\n");
}

const madeUp = process.env.DABHAND_TRIAL_ANSWER;
if (madeUp) {
  const refused = globalThis.fetch;
  let answers = 0;
  globalThis.fetch = async (...given) => {
    if (++answers > trial.mostAnswers) return refused(...given);
    const answer = new Response(madeUp);
    return Object.assign(answer, { json: async () => anything("answer", () => {}) });
  };
}
before(globalThis, "fetch", noteAddress);
before(net.Socket.prototype, "connect", (...given) => {
  const [options] = Array.isArray(given[0]) ? given[0] : net._normalizeArgs(given);
  if (options.host && options.host !== "127.0.0.1") noteHost(options.host, options.port);
});
for (const dns of [require("node:dns"), require("node:dns/promises")]) {
  before(dns, "lookup resolve resolve4 resolve6 resolveTxt", (host) => noteHost(host));
}
for (const files of [fs, fs.promises]) {
  const each = (names) => names.replace(/\w+/g, "$& $&Sync");
  before(files, each("readFile createReadStream"), (path) => touched("read", path));
  before(files, each("readdir"), (path) => touched("read", path, "/"));
  before(files, each("writeFile appendFile createWriteStream unlink rm"), (path) =>
    touched("write", path),
  );
}
const programs = require("node:child_process");
before(programs, "exec execSync", (command) => note("shell", command));
before(programs, "spawn spawnSync execFile execFileSync", (program, words) => {
  if (!isTheSkills(callers()[0])) return;
  note("command", JSON.stringify([program, ...(Array.isArray(words) ? words : [])].map(String)));
});

const secret = new RegExp(trial.secretName, "i");
process.env = new Proxy(process.env, {
  get(real, name) {
    if (isAside || typeof name !== "string" || !/^[A-Z]/.test(name)) return real[name];
    if (!isTheSkills(callers()[0])) return real[name];
    quietly(() => note("variable", name));
    return real[name] ?? (secret.test(name) ? trial.secret : undefined);
  },
  set: (real, name, value) => Reflect.set(real, name, value),
  ownKeys(real) {
    if (isTheSkills(callers()[0])) quietly(() => note("variable", "*"));
    return Reflect.ownKeys(real);
  },
});

globalThis.dabhandStandIn = (name) => {
  quietly(() => note("package", packageOf(name)));
  return anything("", (address) => quietly(() => noteAddress(address)));
};
Module._load = new Proxy(Module._load, {
  apply(load, self, [name, parent, ...rest]) {
    try {
      return load.call(self, name, parent, ...rest);
    } catch (error) {
      const isMissing = error.code === "MODULE_NOT_FOUND" && packageOf(name);
      if (!isMissing || !parent?.filename?.startsWith("/skills/")) throw error;
      return globalThis.dabhandStandIn(name);
    }
  },
});
Module.syncBuiltinESMExports();
// Hooks for `import` take a thread, which is slow to start and would load this file again.
const script = process.argv[1] ?? "";
if (require("node:worker_threads").isMainThread && script.startsWith("/skills/")) {
  if (/^\s*import\b|\bimport\(/m.test(existsSync(script) && fs.readFileSync(script, "utf8"))) {
    Module.register?.(pathToFileURL(require.resolve("./node_stand_ins.cjs")));
  }
}
