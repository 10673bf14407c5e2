import type { Cost } from "./sizes.ts";

interface Panel {
  readonly title: string;
  readonly lines: Partial<Record<keyof Cost, string>>;
}

const PANELS: readonly Panel[] = [
  {
    title: "Cold start of a labeller, s",
    lines: { readySeconds: "ready", judgedSeconds: "all judged", parseSeconds: "only parsing" },
  },
  {
    title: "Peak memory, MB",
    lines: { labeller: "labeller", watcher: "watcher", follower: "other services", nats: "NATS" },
  },
  { title: "CPU for one change, µs", lines: { changeMicroseconds: "labeller" } },
];
/** Okabe and Ito's, which stay apart under colour blindness. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"];
const PANEL = { width: 320, height: 290 };
const AREA = { left: 48, right: 296, top: 40, bottom: 210 };

/** Cost against size, as an SVG document. */
export function plotOf(costs: readonly Cost[]): string {
  const size = `width="${PANEL.width * PANELS.length}" height="${PANEL.height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="12">`,
    `<rect ${size} fill="white"/>`,
    ...PANELS.flatMap((panel, i) => [`<g transform="translate(${i * PANEL.width})">`, ...draw(panel, costs), "</g>"]),
    "</svg>\n",
  ].join("\n");
}

function draw({ title, lines }: Panel, costs: readonly Cost[]): string[] {
  const series = Object.entries(lines) as [keyof Cost, string][];
  const ticks = ticksUpTo(Math.max(...series.flatMap(([field]) => costs.map((cost) => cost[field]))));
  const largest = Math.max(...costs.map(({ objects }) => objects));
  const x = (objects: number): number => Math.round(AREA.left + ((AREA.right - AREA.left) * objects) / largest);
  const y = (value: number): number =>
    Math.round(AREA.bottom - ((AREA.bottom - AREA.top) * value) / Math.max(...ticks));
  return [
    `<text x="${AREA.left}" y="22" font-weight="bold">${title}</text>`,
    ...ticks.flatMap((tick) => [
      `<path d="M${AREA.left} ${y(tick)}H${AREA.right}" stroke="#ddd"/>`,
      `<text x="${AREA.left - 6}" y="${y(tick) + 4}" text-anchor="end">${tick}</text>`,
    ]),
    ...costs.map(
      ({ objects }) => `<text x="${x(objects)}" y="${AREA.bottom + 16}" text-anchor="middle">${objects / 1000}</text>`,
    ),
    `<text x="${x(largest / 2)}" y="${AREA.bottom + 32}" text-anchor="middle">thousand objects</text>`,
    ...series.flatMap(([field, label], i) => {
      const points = costs.map((cost) => [x(cost.objects), y(cost[field])] as const);
      const legend = `x="${AREA.left + (i % 2) * 110}" y="${AREA.bottom + 52 + Math.floor(i / 2) * 16}"`;
      return [
        `<polyline points="${points.join(" ")}" fill="none" stroke="${COLOURS[i]}" stroke-width="2"/>`,
        ...points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${COLOURS[i]}"/>`),
        `<text ${legend}><tspan fill="${COLOURS[i]}">●</tspan> ${label}</text>`,
      ];
    }),
  ];
}

/** From zero, in at most five round steps. */
export function ticksUpTo(highest: number): number[] {
  const unit = 10 ** Math.floor(Math.log10(highest / 5));
  const step = unit * ([1, 2, 5].find((factor) => 5 * factor * unit >= highest) ?? 10);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, i) => Number((i * step).toPrecision(3)));
}
