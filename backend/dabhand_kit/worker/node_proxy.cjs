// Node ignores HTTP_PROXY. Loaded before every Node script, this sends its connections through
// the proxy all the same, so that `fetch`, `https` and any client built on them just work.
const net = require("node:net");

const proxy = new URL(process.env.https_proxy ?? "http://none");
const inside = (process.env.no_proxy ?? "").split(",");
const connectDirectly = net.Socket.prototype.connect;

/** A connection to host:port by way of the proxy. */
function tunnel(host, port) {
  return new Promise((resolve, reject) => {
    const socket = new net.Socket({ allowHalfOpen: true });
    connectDirectly.call(socket, Number(proxy.port), proxy.hostname);
    socket.on("error", reject).on("end", () => reject(new Error(`${host} was not reached`)));
    socket.write(`CONNECT ${net.isIPv6(host) ? `[${host}]` : host}:${port} HTTP/1.1\r\n\r\n`);
    socket.once("data", (answer) => {
      const [, status, reason] = answer.toString("latin1").match(/^\S+ (\d+) (.*)/) ?? [];
      if (status !== "200") return socket.destroy(new Error(`${host}: ${reason}`));
      socket.pause().unshift(answer.subarray(answer.indexOf("\r\n\r\n") + 4));
      resolve(socket);
    });
  });
}

/** A local port that leads into the tunnel, once. TLS cannot begin on a socket that has spoken. */
function portFor(far) {
  return new Promise((resolve) => {
    const door = net.createServer({ allowHalfOpen: true }, (near) => {
      door.close();
      near.unref().on("error", () => far.destroy());
      far.on("error", () => near.destroy());
      near.pipe(far).pipe(near);
    });
    far.unref();
    door.unref().listen(0, "127.0.0.1", () => resolve(door.address().port));
  });
}

net.Socket.prototype.connect = function connect(...given) {
  const [options, onConnect] = Array.isArray(given[0]) ? given[0] : net._normalizeArgs(given);
  const host = options.host ?? "localhost";
  const isTheProxy = host === proxy.hostname && String(options.port) === proxy.port;
  if (!proxy.port || options.path || isTheProxy || inside.includes(host)) {
    return connectDirectly.apply(this, given);
  }
  this.connecting = true;
  tunnel(host, options.port)
    .then(portFor)
    .then((port) => {
      if (!this.destroyed) connectDirectly.call(this, { port, host: "127.0.0.1" }, onConnect);
    })
    .catch((error) => this.destroy(error));
  return this;
};
