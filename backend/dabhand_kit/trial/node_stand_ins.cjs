// Nothing is installed before approval, so a missing package is played by one that agrees to all.
const { readFileSync } = require("node:fs");

const CONNECTS = /^(|default|get|post|put|patch|delete|goto|.*(request|fetch|connect).*)$/i;

function packageOf(specifier) {
  return specifier.match(/^(@[\w.-]+\/)?\w[\w.-]*/)?.[0];
}

function anything(name, noteAddress) {
  const called = ([first]) => {
    const address = first?.baseURL ?? first?.url ?? (CONNECTS.test(name) && first);
    if (typeof address === "string") noteAddress(address);
    return anything("result", noteAddress);
  };
  // biome-ignore lint/complexity/useArrowFunction: an arrow function cannot be called with `new`
  return new Proxy(function () {}, {
    get(real, key) {
      if (key === "prototype") return real.prototype;
      if (key === Symbol.toPrimitive || key === "toJSON") return () => "stand-in";
      if (key === Symbol.iterator) return () => [anything("item", noteAddress)].values();
      return key === "then" || typeof key === "symbol" ? undefined : anything(key, noteAddress);
    },
    apply: (_real, _self, given) => called(given),
    construct: (_real, given) => called(given),
  });
}

/** Node's hook for `import`. A module must list its exports, so it lists what is asked of it. */
async function resolve(specifier, context, next) {
  try {
    return await next(specifier, context);
  } catch (error) {
    if (error.code !== "ERR_MODULE_NOT_FOUND" || !packageOf(specifier)) throw error;
    const lists = readFileSync(new URL(context.parentURL), "utf8").matchAll(/\{([^{}]*)\}\s*from/g);
    const asked = [...lists].flatMap(([, list]) => list.split(",").map((one) => one.trim()));
    const names = new Set(asked.map((one) => one.split(/\s/)[0]).filter(Boolean));
    names.delete("default");
    const source = `const all = dabhandStandIn(${JSON.stringify(specifier)});
      export default all; export const { ${[...names]} } = all;`;
    return { url: `data:text/javascript,${encodeURIComponent(source)}`, shortCircuit: true };
  }
}

module.exports = { anything, packageOf, resolve };
