import js from "@eslint/js";

const TEXT = "Text that reaches the page stays text: use textContent.";
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      // tsc knows the globals.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { object: "document", property: "write", message: TEXT },
        ...MARKUP.map((property) => ({ property, message: TEXT })),
      ],
    },
  },
];
