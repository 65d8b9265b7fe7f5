#pragma once

#include "experiment/experiment.hpp"

// Accuracy as a function of one setting.
namespace weightlab {

// The rows of the sweep table with the highest and the lowest mean, among those added. Null if all of them diverged.
struct SweepExtrema {
  const Row* best = nullptr;
  const Row* worst = nullptr;

  void addRow(const Row& row);
  double getSpread() const { return best == nullptr ? -1 : best->getNumber("mean") - worst->getNumber("mean"); }
};

void deriveSweepFindings(const TableInputs& inputs, const Table& table, Findings& findings);
// A lab with additional findings passes a function that also calls deriveSweepFindings().
void addSweepTable(Lab& lab, DeriveFindings deriveFindings = deriveSweepFindings);

}  // namespace weightlab
