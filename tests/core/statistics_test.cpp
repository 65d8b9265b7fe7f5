#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <cmath>

#include "labs/quantization/quantization.hpp"
#include "statistics/claims.hpp"
#include "statistics/interval.hpp"
#include "support.hpp"

using namespace weightlab;
using namespace weightlab::testing;
using Catch::Matchers::WithinAbs;

// Expected values are from SciPy 1.10.1, whose t quantiles are accurate to about 1e-8.
TEST_CASE("t quantiles match SciPy") {
  const auto [degreesOfFreedom, t] = GENERATE(table<int, double>({{1, 12.706204736432095},
                                                                  {2, 4.302652729911275},
                                                                  {3, 3.182446305284263},
                                                                  {4, 2.7764451051977987},
                                                                  {5, 2.5705818366147395},
                                                                  {10, 2.2281388519649385},
                                                                  {29, 2.045229642132703},
                                                                  {100, 1.9839715184496334},
                                                                  {991, 1.9623606767360349},
                                                                  {999, 1.9623414611334487},
                                                                  {1000, 1.9623390808264074},
                                                                  {9999, 1.9602012636213575}}));
  CHECK_THAT(computeStudentT95(degreesOfFreedom), WithinAbs(t, 1e-8));
}

TEST_CASE("each bound is Student's with one pseudo-observation, and diverged runs are excluded") {
  Numbers values{0.95, 0.91, kMissing, 1, 0.875, 0.93, 0.99, 0.9, 0.5, 0.62};
  CHECK(std::isnan(MeanEstimator(values).getLowerBound()));
  values.push_back(0.7);
  const MeanEstimator mean(values);
  CHECK(mean.getMissingCount() == 1);
  CHECK_THAT(mean.getMean(), WithinAbs(0.8375, 1e-15));
  CHECK_THAT(mean.getLowerBound(), WithinAbs(0.5599099793095033, 1e-9));
  CHECK_THAT(mean.getUpperBound(), WithinAbs(0.9658001600387807, 1e-9));
  CHECK(std::isnan(MeanEstimator(Numbers{kMissing}).getMean()));
}

TEST_CASE("an interval has a positive width and stays in range when all runs are equal") {
  const double value = GENERATE(0.0, 0.5, 1.0);
  const MeanEstimator mean(Numbers(GENERATE(10, 1000), value));
  CHECK(mean.getLowerBound() >= 0);
  CHECK(mean.getLowerBound() < mean.getUpperBound());
  CHECK(mean.getUpperBound() <= 1);
}

TEST_CASE("intervals cover the true mean at least 92% of the time, for every series and run count") {
  const auto [lab, rawSettings] = GENERATE(table<std::string, std::string>({
      {"adaptation", R"({"runs":1200})"},
      {"adaptation", R"({"runs":600,"vary":"all","seed":7})"},
      {"quantization", R"({"runs":2000,"bits":[8,4,2]})"},
      {"compression", R"({"runs":300,"quantizers":["int3"],"ranks":[2],"vary":"all"})"},
  }));
  const Plan plan = createPlan(lab, Json::parse(rawSettings));
  Session session;
  computeTables(session, plan, {});
  const ScoreMatrix scores(plan.layout, session.scores);

  // Bootstrap: these runs are the population, and each sample is drawn from them with replacement.
  const auto checkCoverage = [](Numbers population, Range range) {
    std::erase_if(population, [](double value) { return std::isnan(value); });
    const double trueMean = MeanEstimator(population, range).getMean();
    RandomGenerator generator(1);
    constexpr int kSampleCount = 1000;
    constexpr std::array kRunCounts{10, 15, 20, 50, 100, 300, 1000};
    std::array<int, kRunCounts.size()> coveredCounts{};
    for (int sample = 0; sample < kSampleCount; ++sample) {
      MeanEstimator mean({}, range);
      for (int index = 0; index < countItems(kRunCounts); ++index) {
        while (mean.getCount() < kRunCounts[index]) mean.addValue(population[generator.nextIndex(population.size())]);
        coveredCounts[index] += static_cast<int>(mean.getLowerBound() <= trueMean + kTieTolerance &&
                                                 trueMean - kTieTolerance <= mean.getUpperBound());
      }
    }
    CAPTURE(coveredCounts);
    CHECK(std::ranges::min(coveredCounts) >= 0.92 * kSampleCount);
  };
  const std::vector<Series>& series = plan.layout.series;
  for (int i = 0; i < countItems(series); ++i) {
    for (const Term measure : plan.layout.measures) {
      CAPTURE(lab, rawSettings, getName(series[i]), measure.name);
      Numbers values = scores.getAccuracies(series[i], measure);
      checkCoverage(values, kAccuracyRange);
      const Numbers next = scores.getAccuracies(series[(i + 1) % series.size()], measure);
      for (int run = 0; run < countItems(values); ++run) values[run] -= next[run];
      checkCoverage(values, kDifferenceRange);
    }
  }
}

TEST_CASE("the binomial test is conclusive only at a significance level of 0.001") {
  // 0.9^66 is the first power below 0.001.
  CHECK(runBinomialTest(65, 65, 0.9) == TestOutcome::inconclusive);
  CHECK(runBinomialTest(66, 66, 0.9) == TestOutcome::above);
  CHECK(runBinomialTest(0, 2, 0.9) == TestOutcome::inconclusive);
  CHECK(runBinomialTest(0, 4, 0.9) == TestOutcome::below);
  CHECK(runBinomialTest(9000, 10'000, 0.9) == TestOutcome::inconclusive);
  CHECK(runBinomialTest(8900, 10'000, 0.9) == TestOutcome::below);
}

TEST_CASE("a comparison is paired by seed") {
  const Numbers a{0.95, 0.91, 1, 0.875, 0.93, 0.99, 0.9, kMissing};
  const Numbers b{0.9, 0.91, 0.96, 0.9, 0.85, 0.97, 0.8, 0.5};
  const Plan plan = createPlan("quantization", {{"bits", {4, 8}}});
  Numbers scores;
  for (std::size_t run = 0; run < a.size(); ++run) {
    RunScores runScores(plan.layout);
    runScores.setVocabularySize(1);
    for (const Term measure : plan.layout.measures) {
      runScores.setAccuracy(Series::fromBits(8), measure, b[run]);
      runScores.setAccuracy(Series::fromBits(4), measure, a[run]);
    }
    scores.insert(scores.end(), runScores.getCompleteScores().begin(), runScores.getCompleteScores().end());
  }
  const Json row = findRow(toJson(summarizeScores(plan, {"comparison"}, scores).at(0).table),
                           {{"pairs", 7}, {"leftOut", 1}, {"wins", 5}, {"ties", 1}, {"losses", 1}, {"low", nullptr}});
  CHECK_THAT(row["mean"].get<double>(), WithinAbs(0.03785714285714286, 1e-12));
}

TEST_CASE("a verdict requires the whole interval on one side of the bound") {
  using enum ClaimTest;
  using quantization::kTopic;
  const auto getVerdict = [](ClaimTest test, double bound, double center, double noise, int runs, int bits = 4) {
    const ScoreLayout layout{{Series::fromBits(4)}, {kTopic}, quantization::Variation::weightsAndRequests};
    Numbers values;
    for (int run = 0; run < runs; ++run) {
      RunScores runScores(layout);
      runScores.setVocabularySize(1);
      runScores.setAccuracy(Series::fromBits(4), kTopic, 0.5 + center + (run % 2 == 0 ? noise : -noise));
      values.insert(values.end(), runScores.getCompleteScores().begin(), runScores.getCompleteScores().end());
    }
    static constexpr std::array kIds{"claim"};
    static constexpr auto kColumns = createClaimColumns(kIds, kNames<quantization::Variation>);
    Table table{kColumns};
    evaluateClaims(std::array{Claim{Term(kIds[0]), test, bound, {{1, Series::fromBits(bits), kTopic}}, -0.5}},
                   {layout, values}, table);
    return table.rows[0].getString("verdict");
  };
  CHECK(getVerdict(above, 0.1, 0.3, 0.05, 20) == "holds");
  CHECK(getVerdict(above, 0.1, 0.0, 0.05, 20) == "fails");
  CHECK(getVerdict(below, 0.1, 0.0, 0.05, 20) == "holds");
  CHECK(getVerdict(within, 0.01, -0.2, 0.05, 20) == "fails");
  // An interval that contains zero does not yet show equivalence.
  CHECK(getVerdict(within, 0.01, 0, 0.05, 20) == "undecided");
  CHECK(getVerdict(within, 0.01, 0, 0.05, 400) == "holds");
  CHECK(getVerdict(within, 0.01, 0, 0, 2) == "undecided");
  CHECK(getVerdict(above, 0, 0.4, 0, 20, 8) == "notRun");
}
