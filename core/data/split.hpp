#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/corpus.hpp"
#include "util/random.hpp"

// A stratified train/test split, for datasets without a split column.
namespace weightlab {

enum Split : std::uint8_t { kTrain, kTest };

struct SplitRow {
  int textId;  // consecutive from 0; equal for identical texts
  int label;
  Domain domain;
};

// True if some label of `domain` has two distinct texts: one for training and one for testing.
bool canSplit(std::span<const SplitRow> rows, Domain domain);

// The Split of each row. About `testShare` of each label in each domain is held out, and identical texts stay in one
// split. Every domain for which canSplit() holds gets both training and test rows.
std::vector<int> splitRows(std::span<const SplitRow> rows, Seed seed, double testShare);

}  // namespace weightlab
