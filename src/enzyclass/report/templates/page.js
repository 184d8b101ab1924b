"use strict";
const byId = (id) => document.getElementById(id);
const BLUE = "#2b7bba";

// Children are appended as text or nodes, never parsed, so users' ids cannot become markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function plot(id, title, traces, layout = {}) {
  const area = element("div");
  byId(id).append(element("h2", {}, title), area);
  const defaults = { height: 290, margin: { l: 55, r: 10, t: 10, b: 45 }, legend: { orientation: "h", y: 1.15 } };
  Plotly.newPlot(area, traces, { ...defaults, ...layout }, { displayModeBar: false, responsive: true });
  return area;
}

const axis = (text, more = {}) => ({ title: { text }, ...more });

function unpack(base64) {
  return fetch(`data:application/gzip;base64,${base64}`).then((response) =>
    new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).text());
}

async function start(draw) {
  const { library, content } = byId("payload").dataset;
  const [code, data] = await Promise.all([unpack(library), unpack(content)]);
  document.head.append(element("script", { text: code }));
  document.title = document.querySelector("h1").textContent;
  draw(JSON.parse(data));
  document.body.classList.add("live");
}
