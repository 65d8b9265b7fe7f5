import {
  type Axis,
  createAccuracyAxis,
  createLineItem,
  type Drawing,
  drawCross,
  drawLegend,
  drawLine,
  Panel,
} from "../../../charts/index.ts";
import type { FigureRenderer } from "../../shared/renderers.ts";
import type { NetworkView } from "../network/playback.ts";

const domains = ["field", "general"] as const;

/** The live network's accuracy in both domains, by epoch. A cross marks a divergence. */
function drawForgetting(view: NetworkView, width: number): Drawing {
  const { frames } = view.tables;
  const { accuracyLabels, epoch: epochLabel } = view.messages.adaptation;
  const getClasses = (domain: string) => `line ${domain} ${domain === "field" ? "dash2" : ""}`;
  const legend = drawLegend(
    domains.map((domain) => createLineItem(getClasses(domain), accuracyLabels[domain])),
    width,
  );
  const box = { left: 0, top: legend.height - 20, right: width, bottom: width < 500 ? 250 : 330 };
  const xAxis: Axis = {
    domain: [0, frames.at(-1)?.epoch || 1],
    format: (epoch) => (epoch % 1 ? "" : view.formatCount(epoch)),
  };
  const panel = new Panel(box, "", epochLabel, xAxis, createAccuracyAxis(view.formatShort));
  const curves = domains.map((domain) =>
    drawLine(
      frames.flatMap(({ epoch, [domain]: accuracy }) => (accuracy === null ? [] : [panel.toPoint(epoch, accuracy)])),
      getClasses(domain),
    ),
  );
  const divergedFrame = frames.find(({ diverged }) => diverged);
  const cross = divergedFrame ? drawCross(panel.toPoint(divergedFrame.epoch, 0), "error-series") : [];
  return { height: box.bottom, marks: [legend.marks, panel.marks, curves, cross] };
}

export const forgettingFigure: FigureRenderer<"adaptation"> = {
  draw: drawForgetting,
  formatSubject: (view) => `${view.formatSeries(view.tables.live[0] ?? {})} · ${view.firstRunLabel}`,
};
