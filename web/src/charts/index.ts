/** SVG building blocks for figures. Colours come only from CSS classes, so themes and exports apply to every mark. */

export * from "./axes.ts";
export * from "./heatmap.ts";
export * from "./labels.ts";
export * from "./layout.ts";
export * from "./legend.ts";
export * from "./readouts.ts";
export * from "./series.ts";
export * from "./shapes.ts";
export * from "./stacked-bars.ts";
