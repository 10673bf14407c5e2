import type { Result } from "./benchmark.ts";

const rounded = (figure: number): number => Number(figure.toPrecision(4));

export function asJson(results: readonly Result[]): string {
  const entries = results.map(({ name, value, baseline, ratio, target, met }) => ({
    name,
    value: rounded(value),
    baseline: rounded(baseline),
    ratio: rounded(ratio),
    target,
    met,
  }));
  return JSON.stringify(entries, undefined, 2);
}

/** Markdown, as in docs/performance.md. */
export function asTable(results: readonly Result[]): string {
  const header = ["Work", "Hearth", "Baseline", "Ratio", "Target", "Met"];
  const body = results.map(({ name, value, baseline, ratio, bound, target, met }) => [
    name,
    String(rounded(value)),
    String(rounded(baseline)),
    ratio.toFixed(2),
    `${bound} ${target}`,
    met ? "yes" : "no",
  ]);
  const widths = header.map((title, i) => Math.max(title.length, ...body.map((row) => row[i]?.length ?? 0)));
  return [header, widths.map((width) => "-".repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join(" | ")} |`)
    .join("\n");
}
