const PAGE = 50;
const SHOWN = ["id", "status", "p_enzyme", "ec", "probability", "name", "evidence"];
const CLASS_COLOURS = ["#4477aa", "#ee7733", "#228833", "#aa3377", "#33aacc", "#bb9922", "#777777"];
const parts = (cell) => (cell ? cell.split(";") : []);
const stem = (number) => number.replace(/(\.-)+$/, "");

function drawHierarchy(tree, onChoice) {
  if (!tree.length) return;
  const area = plot("hierarchy", "EC hierarchy (click to drill in)", [{
    type: "sunburst",
    ids: tree.map(([number]) => number),
    labels: tree.map(([number]) => stem(number)),
    parents: tree.map(([, parent]) => (parent.startsWith("-") ? "" : parent)),
    hovertext: tree.map(([, , name]) => name),
    values: tree.map(([, , , count]) => count),
    marker: { colors: tree.map(([number]) => CLASS_COLOURS[number[0] - 1]) },
    branchvalues: "total", maxdepth: 3, sort: false, hoverinfo: "label+text+value",
  }], { height: 420, margin: { l: 0, r: 0, t: 0, b: 0 } });
  area.on("plotly_sunburstclick", ({ nextLevel, points }) => onChoice(stem(nextLevel ?? points[0].id)));
}

function drawConfidence(histograms) {
  const titles = { probability: "Probability of the calls", p_enzyme: "Probability of being an enzyme" };
  for (const [column, title] of Object.entries(titles)) {
    const counts = histograms[column];
    if (!counts.some(Boolean)) continue;
    const x = counts.map((_, bin) => (bin + 0.5) / counts.length);
    plot("confidence", title, [{ type: "bar", x, y: counts, marker: { color: BLUE } }],
      { height: 185, xaxis: { range: [0, 1] }, margin: { l: 45, r: 10, t: 5, b: 25 } });
  }
}

function cell(row, column) {
  if (column === "ec") {
    const link = (number) => element("a", { href: `https://enzyme.expasy.org/EC/${number}`, target: "_blank", rel: "noreferrer" }, number);
    return element("td", {}, ...parts(row.ec).flatMap((number) => [link(number), " "]));
  }
  const text = column === "evidence" ? row.evidence || row.note : row[column];
  return element("td", {}, ["name", "probability"].includes(column) ? parts(text).join("; ") : text);
}

function detail(row) {
  const facts = [`${row.length} residues`, row.best_ec && `best guess if an enzyme: ${row.best_ec}`, row.evidence, row.note];
  const box = element("td", { colSpan: SHOWN.length }, element("p", {}, facts.filter(Boolean).join(" \u00b7 ")));
  if (row.sequence) {
    const residues = [...row.sequence].map((letter, at) => element("span", {
      title: `${letter}${at + 1}`,
      className: row.motifs.some(([from, to]) => from <= at + 1 && at < to) ? "motif" : "",
      style: `background: rgba(238, 119, 51, ${(row.scores[at] / 9) ** 2})`,
    }, letter));
    box.append(element("div", { className: "track" }, ...residues),
      element("p", { className: "aside" }, "Darker residues support the call more; the top motifs are underlined."));
  }
  return element("tr", { className: "detail" }, box);
}

function proteinRow(row) {
  const line = element("tr", { className: "protein", tabIndex: 0 }, ...SHOWN.map((column) => cell(row, column)));
  line.onclick = ({ target }) => {
    if (target.tagName === "A") return;
    if (line.classList.toggle("chosen")) line.after(detail(row));
    else line.nextSibling.remove();
  };
  line.onkeydown = (event) => event.key === "Enter" && line.onclick(event);
  return line;
}

function drawTable(rows) {
  const table = byId("proteins");
  const statuses = ["any status", ...new Set(rows.map((row) => row.status))];
  const search = element("input", { id: "search", type: "search", placeholder: "Search ids, names, evidence", size: 28 });
  const under = element("input", { id: "under", type: "search", placeholder: "EC, such as 2.7", size: 14 });
  const status = element("select", { id: "status" }, ...statuses.map((name) => element("option", {}, name)));
  const floor = element("input", { id: "floor", type: "number", min: 0, max: 1, step: 0.05, value: 0 });
  const [back, next] = ["Previous", "Next"].map((label) => element("button", {}, label));
  const position = element("span", { id: "position" });
  byId("controls").append(search, under, status, element("label", {}, "Probability \u2265 ", floor), back, next, position);
  const total = Number(table.dataset.total);
  byId("plain-note").textContent = "Click a protein for its evidence, or a heading to sort." + (total > rows.length
    ? ` This list holds ${rows.length.toLocaleString()} of ${total.toLocaleString()} rows, calls first; the counts and plots cover all.` : "");
  let page = 0;

  function matches(row) {
    const prefix = stem(under.value.trim()).replace(/\.$/, "");
    const wanted = (number, call) => `${number}.`.startsWith(prefix && `${prefix}.`) && parts(row.probability)[call] >= Number(floor.value);
    return (!status.selectedIndex || row.status === status.value)
      && (!prefix && !Number(floor.value) || parts(row.ec).some(wanted))
      && `${row.id} ${row.ec} ${row.name} ${row.evidence} ${row.note}`.toLowerCase().includes(search.value.trim().toLowerCase());
  }

  function show(wantedPage) {
    const found = rows.filter(matches);
    page = wantedPage;
    const end = Math.min(found.length, (page + 1) * PAGE);
    table.tBodies[0].replaceChildren(...found.slice(page * PAGE, end).map(proteinRow));
    position.textContent = `${Math.min(page * PAGE + 1, end)}\u2013${end} of ${found.length.toLocaleString("en")}`;
    back.disabled = page === 0;
    next.disabled = end === found.length;
  }

  const headings = [...table.tHead.rows[0].cells];
  const natural = new Intl.Collator("en", { numeric: true });
  headings.forEach((heading, index) => {
    heading.onclick = () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      headings.forEach((other) => { other.ariaSort = null; });
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      rows.sort((a, b) => sign * natural.compare(a[SHOWN[index]], b[SHOWN[index]]));
      show(0);
    };
  });
  for (const control of [search, under, status, floor]) control.oninput = () => show(0);
  back.onclick = () => show(page - 1);
  next.onclick = () => show(page + 1);
  show(0);
  return (prefix) => { under.value = prefix; show(0); };
}

start(({ columns, rows, tree, histograms }) => {
  const named = rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
  drawHierarchy(tree, drawTable(named));
  drawConfidence(histograms);
});
