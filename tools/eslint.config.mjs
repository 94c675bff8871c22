import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["grader/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.cjs", "reference/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  // Tests hand functions to the browser to run.
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
