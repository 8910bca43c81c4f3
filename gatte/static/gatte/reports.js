// Draws each report's chart from the JSON beside its canvas.
(() => {
  "use strict";

  const BAR_PIXELS = 16;
  const root = document.documentElement;
  const colour = (name) => getComputedStyle(root).getPropertyValue(`--chart-${name}`).trim();

  function draw(plot) {
    const { shape, labels, series, unit } = JSON.parse(plot.querySelector("script").textContent);
    const overTime = shape === "lines";
    const stacked = shape === "stacks";
    const hasLegend = series.length > 1;
    if (!overTime) {
      const row = 12 + BAR_PIXELS * (stacked ? 1 : series.length);
      plot.style.height = `${labels.length * row + 36 + (hasLegend ? 32 : 0) + (unit ? 24 : 0)}px`;
    }
    const text = colour("text");
    const names = { stacked, grid: { display: false }, ticks: { color: text, autoSkip: overTime, maxRotation: 0, autoSkipPadding: 16 } };
    const values = {
      stacked,
      beginAtZero: true,
      border: { display: false },
      grid: { color: colour("grid") },
      ticks: { color: text, precision: 0, maxTicksLimit: 7, maxRotation: 0 },
      title: { display: Boolean(unit), text: unit, color: text },
    };
    const canvas = plot.querySelector("canvas");
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, {
      // A single day has no line to draw.
      type: overTime && labels.length > 1 ? "line" : "bar",
      data: {
        labels,
        datasets: series.map((each) => ({
          label: each.title,
          data: each.points,
          backgroundColor: colour(each.colour),
          borderColor: colour(each.colour),
          borderWidth: overTime ? 2 : 0,
          borderRadius: 2,
          pointRadius: labels.length > 31 ? 0 : 2,
          maxBarThickness: overTime ? 64 : 20,
        })),
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        locale: root.lang || undefined,
        indexAxis: overTime ? "x" : "y",
        interaction: { mode: "index", intersect: false, axis: overTime ? "x" : "y" },
        scales: overTime ? { x: names, y: values } : { x: values, y: names },
        plugins: {
          legend: { display: hasLegend, align: "end", labels: { color: text, boxWidth: 10, boxHeight: 10 } },
          tooltip: {
            callbacks: {
              label: (item) => `${item.dataset.label}: ${series[item.datasetIndex].cells[item.dataIndex] ?? "–"}`,
            },
          },
        },
      },
    });
  }

  const drawAll = () => document.querySelectorAll(".plot").forEach(draw);

  // A canvas does not follow the theme by itself, and measures its labels in the font that it has.
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  document.fonts.ready.then(drawAll);
  new MutationObserver(drawAll).observe(root, { attributeFilter: ["class"] });

  // A long period takes a while, and the old page stays up meanwhile.
  const period = document.querySelector(".period");
  const showProgress = (on) => document.querySelector(".reports").classList.toggle("working", on);
  period.addEventListener("submit", () => showProgress(true));
  period.addEventListener("click", (event) => {
    if (event.target.closest("a") && !event.ctrlKey && !event.metaKey) showProgress(true);
  });
  addEventListener("pageshow", () => showProgress(false));
})();
