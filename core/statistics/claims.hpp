#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "schema/table.hpp"
#include "statistics/scores.hpp"

namespace weightlab {

enum class ClaimTest : std::uint8_t { above, below, within };
constexpr auto getEnumNames(ClaimTest) { return std::array{"above", "below", "within"}; }

enum class Verdict : std::uint8_t { holds, fails, undecided, notRun };
constexpr auto getEnumNames(Verdict) { return std::array{"holds", "fails", "undecided", "notRun"}; }

// A lesson's statement, as a hypothesis about the mean over runs of `offset` plus a weighted sum of accuracies.
struct Claim {
  struct Summand {
    double weight;
    Series series;
    Term measure;
  };

  Term id;
  ClaimTest test;
  double bound;  // `within` means in [-bound, bound]
  std::vector<Summand> summands;
  double offset = 0;
};

constexpr auto createClaimColumns(TermNames claimIds, TermNames variations) {
  using namespace column;
  return std::array{term("claim", claimIds, kKey),
                    term("verdict", kNames<Verdict>),
                    term("test", kNames<ClaimTest>),
                    real("bound"),
                    count("runs"),
                    real("mean", kNullable),
                    bound("low"),
                    bound("high"),
                    real("share", kNullable),
                    variation("varied", variations)};
}

// Adds a row per claim. A claim holds if its whole 95% interval passes the test, and fails if none of it does.
void evaluateClaims(std::span<const Claim> claims, const ScoreMatrix& scores, Table& table);

}  // namespace weightlab
