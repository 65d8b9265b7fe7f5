#pragma once

#include <optional>

#include "labs/shared/training_lab.hpp"

// Error analysis of one trained model, and its prediction for the user's sentence.
namespace weightlab {

// Adds the tables `records` and `confusion`. `prerequisite` must make the inspected trial available.
void addErrorTables(Lab& lab, const Prerequisite* prerequisite = nullptr);
// Adds the table `pieces`.
void addSentenceTokenTable(Lab& lab);

// The most probable labels, in descending order. Empty if the model diverged.
struct Prediction {
  Strings labels;
  Numbers probabilities;
};

// Empty if every token of the sentence is out of vocabulary, because the output would not depend on the sentence.
std::optional<Prediction> predictSentence(const Trial& trial, const TableInputs& inputs);

}  // namespace weightlab
