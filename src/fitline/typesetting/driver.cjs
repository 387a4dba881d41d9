// Run by Node, with the bundle of library.js as its argument. It reads a JSON list of formulas
// on standard input, and writes them typeset, along with the stylesheet.
const { readFileSync } = require("node:fs");

const library = require("node:vm").runInThisContext(
  `${readFileSync(process.argv[2], "utf8")};library`,
);

// Without `noundefined`, and with errors thrown, invalid TeX cannot pass as red text.
const PACKAGES = `base ams amscd bbox boldsymbol braket cancel cases centernot color configmacros
  enclose extpfeil gensymb html mathtools newcommand textcomp textmacros unicode units upgreek verb`;
// Common LaTeX commands that MathJax lacks.
const MACROS = {
  bm: ["\\boldsymbol{#1}", 1],
  data: ["{#2}", 2], // overridden, since the site's scripts act on data attributes
  ensuremath: ["{#1}", 1],
  euro: "\\text{€}",
  label: ["", 1], // overridden, since equations.py does the numbering
  mathbbm: ["\\mathbb{#1}", 1],
  mathds: ["\\mathbb{#1}", 1],
  pmb: ["\\boldsymbol{#1}", 1], // overridden, since MathJax overprints its argument
  pounds: "\\text{£}",
  require: ["", 1],
};
// Commands whose effect outlasts their formula.
const DEFINITION = /\\(?:def|let|(?:re)?new|provide|Declare|Newextarrow|mathtoolsset|usetagform)/;
// The attributes that TeX can set to any text, and the values that they may keep.
const ALLOWED_VALUES = {
  fontfamily: /^[\w ,'-]*$/,
  href: /^(?:https?:|mailto:|[^:]*(?:[#/?]|$))/i,
  mathbackground: /^#?\w*$|^rgba?\([\d\s.,%]*\)$/,
  mathcolor: /^#?\w*$|^rgba?\([\d\s.,%]*\)$/,
  style: /^(?:\s*(?:background-color|border|color|font|margin|padding)[\w-]*:[\w\s#.,%-]*;?)*$/,
};
// An id would not be unique on the page.
const REMOVED_ATTRIBUTES = new Set(["id", "src", "data-latex", "data-latex-item"]);

const adaptor = library.liteAdaptor();
library.RegisterHTMLHandler(adaptor);
const output = new library.CHTML({
  fontData: library.MathJaxTexFont,
  fontURL: "",
  adaptiveCSS: false,
  matchFontHeight: false,
  linebreaks: { inline: true },
});
const serializer = new library.SerializedMmlVisitor();

function sanitizeAttributes(node) {
  for (const [name, value] of Object.entries(node.attributes?.getAllAttributes() ?? {})) {
    if (REMOVED_ATTRIBUTES.has(name) || ALLOWED_VALUES[name]?.test(value) === false) {
      node.attributes.unset(name);
    }
  }
}

/** Remove the number from a display that is one numbered row, and return its text. */
function extractEquationNumber(root) {
  const [table, ...siblings] = root.childNodes[0].childNodes;
  const [row, ...otherRows] = table?.isKind("mtable") ? table.childNodes : [];
  if (!row?.isKind("mlabeledtr") || siblings.length || otherRows.length) return null;
  const [label, ...cells] = row.childNodes;
  const texts = [];
  label.walkTree((node) => node.isToken && texts.push(node.getText()));
  if (cells.length === 1) {
    root.childNodes[0].setChildren(cells[0].childNodes[0].childNodes);
  } else {
    table.setChildren([root.factory.create("mtr", {}, cells)]);
  }
  root.setInheritedAttributes({}, true, 0, false);
  return texts.join("");
}

function createTypesetter() {
  const input = new library.TeX({
    packages: PACKAGES.split(/\s+/),
    macros: MACROS,
    formatError: (_, error) => {
      throw error;
    },
  });
  const page = library.mathjax.document("", { InputJax: input, OutputJax: output });
  let mathml;
  let number;
  input.postFilters.add(({ data }) => {
    data.root.walkTree(sanitizeAttributes);
    mathml = serializer.visitTree(data.root);
    // MathJax reserves the number's width on both sides. layout.css lets it wrap instead.
    number = extractEquationNumber(data.root);
  }, 100);

  function typeset(tex, display) {
    input.reset();
    const container = page.convert(tex, { display });
    if (number !== null) {
      adaptor.setAttribute(container, "numbered", "");
      const attributes = { "aria-hidden": "true" };
      adaptor.append(container, adaptor.node("mjx-number", attributes, [adaptor.text(number)]));
    }
    return { html: adaptor.outerHTML(container), mathml };
  }
  return { page, typeset };
}

let typesetter = createTypesetter();

function typesetFormula([tex, display]) {
  try {
    return typesetter.typeset(tex, display);
  } catch (error) {
    return { error: error.message };
  } finally {
    // A result is cached under its own TeX, so it must not depend on the formulas before it.
    if (DEFINITION.test(tex)) typesetter = createTypesetter();
  }
}

const css = adaptor.cssText(output.styleSheet(typesetter.page));
const formulas = JSON.parse(readFileSync(0, "utf8")).map(typesetFormula);
process.stdout.write(JSON.stringify({ css, formulas }));
