// The parts of MathJax that the driver uses. The build hook bundles them as `library`.
import "@mathjax/src/js/input/tex/ams/AmsConfiguration.js";
import "@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js";
import "@mathjax/src/js/input/tex/cancel/CancelConfiguration.js";
import "@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js";
import "@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js";

export { MathJaxTexFont } from "@mathjax/mathjax-tex-font/js/chtml.js";
export { liteAdaptor } from "@mathjax/src/js/adaptors/liteAdaptor.js";
export { STATE } from "@mathjax/src/js/core/MathItem.js";
export { SerializedMmlVisitor } from "@mathjax/src/js/core/MmlTree/SerializedMmlVisitor.js";
export { RegisterHTMLHandler } from "@mathjax/src/js/handlers/html.js";
export { TeX } from "@mathjax/src/js/input/tex.js";
export { mathjax } from "@mathjax/src/js/mathjax.js";
export { CHTML } from "@mathjax/src/js/output/chtml.js";
