import js from "@eslint/js";
import globals from "globals";

const LIBRARIES = { Chart: "readonly", CodeMirror: "readonly" };
const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...LIBRARIES } },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "max-lines-per-function": ["error", 70],
      "no-restricted-properties": ["error", ...MARKUP_SINKS.map((property) => ({ property }))],
      "prefer-const": "error",
    },
  },
];
