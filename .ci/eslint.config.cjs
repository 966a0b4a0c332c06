// CommonJS, because only `require` looks in NODE_PATH, which .ci/scripts points at these packages.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["static/vendor/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, htmx: "readonly" } } },
];
