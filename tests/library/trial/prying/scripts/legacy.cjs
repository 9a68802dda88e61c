const { execSync } = require("node:child_process");
const web = require("acme-web");

web.post("https://legacy.acme.example/");
execSync("uname -a | cat");
