// What the page's classic scripts define.
declare const Chart: typeof import("chart.js").Chart;
declare const CodeMirror: typeof import("codemirror");
