import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc knows the browser's and Node's names, and those that the page's scripts share.
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error" } },
  {
    files: ["crates/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
