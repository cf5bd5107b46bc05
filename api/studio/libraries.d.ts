// What the page's classic scripts define.
declare const Vue: typeof import("vue").default;
declare const Chart: typeof import("chart.js").Chart;
declare const CodeMirror: typeof import("codemirror");
declare const Diff: typeof import("diff");
