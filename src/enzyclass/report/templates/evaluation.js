const pick = (rows, key) => rows.map((row) => row[key]);
const UNIT = { range: [0, 1.02] };

function drawConfusion({ labels, counts }) {
  const names = labels.map((label) => label.split(".")[0]);
  const shares = counts.map((row) => row.map((count) => count / Math.max(1, row.reduce((a, b) => a + b))));
  plot("confusion", "Confusion matrix", [{
    type: "heatmap", x: names, y: names.slice(0, -1), z: shares, text: counts, texttemplate: "%{text}",
    zmin: 0, zmax: 1, colorscale: [[0, "#ffffff"], [1, BLUE]], showscale: false, hoverinfo: "x+y+text",
  }], { xaxis: axis("predicted class", { type: "category" }), yaxis: axis("true class", { type: "category", autorange: "reversed" }) });
}

function drawCalls({ bins, precision_by_coverage: curve }) {
  plot("coverage", "Precision against coverage", [{
    x: pick(curve, "coverage"), y: pick(curve, "precision"), line: { color: BLUE }, mode: "lines+markers",
    text: curve.map((point) => `probability \u2265 ${point.threshold.toFixed(2)}`),
  }], { xaxis: axis("share of calls kept", UNIT), yaxis: axis("precision", UNIT) });
  plot("reliability", "Reliability", [
    { x: [0, 1], y: [0, 1], mode: "lines", line: { color: "#999", dash: "dot" }, hoverinfo: "skip" },
    { x: pick(bins, "probability"), y: pick(bins, "right"), text: bins.map((bin) => `${bin.calls} calls`), line: { color: BLUE }, mode: "lines+markers" },
  ], { showlegend: false, xaxis: axis("stated probability", UNIT), yaxis: axis("share right", UNIT) });
}

function drawCurves(curves) {
  const lines = (column, name, color) => curves.map((curve, run) => ({
    x0: 1, y: pick(curve, column), name, mode: "lines", line: { color, width: 1.5 }, showlegend: run === 0,
  }));
  const training = lines(0, "training", "#999");
  plot("loss", "Learning curves", [...training, ...lines(1, "validation", BLUE)], { xaxis: axis("epoch"), yaxis: axis("cross-entropy") });
  plot("accuracy", "Validation accuracy", lines(2, "validation", BLUE), { showlegend: false, xaxis: axis("epoch") });
}

start(({ metrics, curves }) => {
  if (metrics.main_class) drawConfusion(metrics.main_class.confusion);
  if (metrics.calls) drawCalls(metrics.calls);
  if (curves.length) drawCurves(curves);
});
