const rate = (metric: string, by: string): string => `sum by (${by}) (rate(${metric}[$__rate_interval]))`;

const PANELS: readonly (readonly [title: string, unit: string, expr: string])[] = [
  ["Ready replicas", "short", 'sum by (job) (hearth_condition{type="Ready"})'],
  ["Messages not yet read", "short", "max by (job) (hearth_log_lag_messages)"],
  ["Queue depth", "short", "sum by (job) (hearth_queue_depth)"],
  ["Events published", "ops", rate("hearth_watcher_events_total", "kind")],
  ["Failed lists and watches", "ops", rate("hearth_watcher_api_failures_total", "kind")],
  [
    "Admission, 99th percentile",
    "s",
    `histogram_quantile(0.99, ${rate("hearth_admission_duration_seconds_bucket", "le, webhook")})`,
  ],
  ["Label patches", "ops", rate("hearth_lineage_patches_total", "result")],
  ["Dashboard writes", "ops", rate("hearth_dashboard_writes_total", "job")],
  ["Branding writes", "ops", rate("hearth_branding_writes_total", "kind")],
  ["Failures that OVN would survive", "short", "max by (db) (hearth_ovn_tolerated_failures)"],
];

export const GRAFANA_DASHBOARD = {
  uid: "hearth",
  title: "Hearth",
  schemaVersion: 39,
  time: { from: "now-6h", to: "now" },
  templating: { list: [{ name: "datasource", type: "datasource", query: "prometheus" }] },
  panels: PANELS.map(([title, unit, expr], index) => ({
    id: index + 1,
    type: "timeseries",
    title,
    datasource: { type: "prometheus", uid: "${datasource}" },
    gridPos: { x: (index % 2) * 12, y: Math.floor(index / 2) * 8, w: 12, h: 8 },
    fieldConfig: { defaults: { unit }, overrides: [] },
    targets: [{ refId: "A", expr }],
  })),
};
