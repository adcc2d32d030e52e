import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".tools/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with lib/dom.js, so that users' text stays text.",
        })),
        ...[
          "role",
          ...[
            "Label",
            "Expanded",
            "Pressed",
            "Disabled",
            "Hidden",
            "Current",
            "Selected",
            "Checked",
            "Live",
            "Busy",
          ].map((name) => `aria${name}`),
        ].map((property) => ({ property, message: "Firefox 115 ignores this. Use the attribute." })),
        ...["any", "withResolvers", "groupBy", "togglePopover", "showPopover"].map((property) => ({
          property,
          message: "iOS 16 does not have this.",
        })),
      ],
    },
  },
  {
    files: ["static/js/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportDeclaration[specifiers.length=0]",
          "ExportDefaultDeclaration, ExportAllDeclaration, ExportNamedDeclaration[declaration=null][source=null]",
          "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
          "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!=Identifier]",
          "ImportExpression[source.type!=Literal]",
          String.raw`TemplateElement[value.raw=/\n/]`,
        ].map((selector) => ({ selector, message: "app/server/bundles.py does not read this form." })),
      ],
    },
  },
  { files: ["static/sw.js"], languageOptions: { globals: globals.serviceworker } },
];
