// The course of a game as lines, with a mark at the turn that is showing.

const SVG = "http://www.w3.org/2000/svg";

function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Each turn has a column of equal width. */
export function turnAt(plot, clientX, count) {
  const { left, width } = plot.getBoundingClientRect();
  return Math.floor(((clientX - left) / width) * count);
}

/** A line is { seat, values }: for each turn a height from 0 to 1, or null where it is not known. */
export function drawPlot(lines, count, current) {
  const svg = shape("svg", { viewBox: `0 -0.08 ${count} 1.16`, preserveAspectRatio: "none", "aria-hidden": true });
  svg.append(
    shape("rect", { class: "now", x: current, y: -0.08, width: 1, height: 1.16 }),
    shape("path", { class: "middle", d: `M0 0.5H${count}` }),
  );
  for (const { seat, values } of lines) {
    const points = values.flatMap((value, index) => (value === null ? [] : [`${index + 0.5} ${1 - value}`]));
    if (!points.length) continue;
    svg.append(
      shape("path", { class: "curve", "data-seat": seat, d: `M${points.join("L")}` }),
      // A line of no length with round ends stays a circle, however the picture is stretched.
      shape("path", { class: "dots", "data-seat": seat, d: points.map((point) => `M${point}h0`).join("") }),
    );
  }
  return svg;
}
