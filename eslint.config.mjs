import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  {
    files: ["app/service/web/**/*.js", "app/site/{engine/*,from-file}.js", "{bench,tests}/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["app/site/service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["examples/**/*.js", "**/*.mjs"], languageOptions: { globals: globals.node } },
];
