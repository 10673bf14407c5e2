export { checkDashboard } from "./check.ts";
export { type Dashboard, type DashboardObject, decideDashboard } from "./decide.ts";
export { dashboardIn, desiredOf } from "./desired.ts";
export { dashboardMaterializer } from "./service.ts";
export { type DashboardPlan, faultsIn, planDashboard, problemsIn } from "./plan.ts";
