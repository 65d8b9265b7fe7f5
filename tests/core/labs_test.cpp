#include <catch2/catch_test_macros.hpp>

#include "support.hpp"

using namespace weightlab;
using namespace weightlab::testing;

TEST_CASE("vary=all resamples the corpus of each run") {
  const Json batch = computeTables("adaptation", {{"seed", 77}, {"vary", "all"}, {"runs", 4}}, {"methods"})["methods"];
  const Json single =
      computeTables("adaptation", {{"seed", 77}, {"dataSeed", 77 + 3 * 1000003}, {"firstRun", 3}, {"runs", 1}},
                    {"methods"})["methods"];
  for (std::size_t i = 0; i < batch.size(); ++i) CHECK(batch[i]["field"][3] == single[i]["field"][0]);
}

TEST_CASE("a learning curve ends at the final accuracy, or at divergence") {
  const Json tables =
      computeTables("adaptation", {{"seed", 20260223}, {"dataSeed", 20260218}}, {"curves", "methods", "summary"});
  for (std::size_t i = 0; i < tables["methods"].size(); ++i) {
    const Json& curve = tables["curves"][i];
    CHECK(curve["field"].back() == tables["methods"][i]["field"][0]);
    CHECK(curve["divergedAt"].is_null() == (curve["rank"] != 1));
  }
  const Json summary = findRow(tables["summary"], {{"rank", 1}});
  CHECK(summary["diverged"] == 1);
  CHECK(summary["fieldLow"].is_null());
}

TEST_CASE("a full update does not change the embeddings of general-only tokens") {
  const Json changes = computeTables("adaptation", Json::object(), {"changes"})["changes"];
  CHECK(findRow(changes, {{"method", "full"}, {"part", "general"}})["moved"] == 0);
  CHECK(findRow(changes, {{"method", "full"}, {"part", "both"}})["moved"] > 0);
  CHECK(findRow(changes, {{"method", "frozen"}, {"layer", "body"}})["moved"] == 0);
  CHECK(findRow(changes, {{"method", "lora"}, {"part", "general"}})["moved"] > 0);
}

TEST_CASE("the confusion matrix and the records are consistent with the accuracy") {
  const Json tables = computeTables("adaptation", {{"inspect", "frozen"}}, {"confusion", "records"});
  double diagonalCount = 0;
  double correctCount = 0;
  for (const Json& cell : tables["confusion"])
    diagonalCount += cell["label"] == cell["answer"] ? cell["count"].get<double>() : 0;
  for (const Json& row : tables["records"]) correctCount += row["correct"] == true ? row["count"].get<double>() : 0;
  CHECK(diagonalCount == 50);  // the lesson's 0.6944 of 72
  CHECK(correctCount == 50);
}

TEST_CASE("the fitted range is the weights' range, rounded outward") {
  const Json grid = computeTables("quantization", Json::object(), {"grid"})["grid"][0];
  CHECK(grid["fitLow"] == 0.5);
  CHECK(grid["fitHigh"] == 0.95);
  CHECK(grid["erased"] == 24);
}

TEST_CASE("topic accuracy degrades before urgency accuracy in most of 200 runs") {
  const Json claims = computeTables("quantization", {{"runs", 200}}, {"claims"})["claims"];
  CHECK(findRow(claims, {{"claim", "fineFirstAtFour"}})["share"] == 0.595);
  CHECK(findRow(claims, {{"claim", "fineFirstAtThree"}})["share"] == 0.84);
}

TEST_CASE("compression reproduces the reference accuracies and byte counts") {
  const Json rawSettings{{"runs", 1}, {"ranks", {2}}, {"quantizers", {"int4", "int3", "int2", "q4_0"}}};
  const Json tables = computeTables("compression", rawSettings, {"tradeoff", "choice"});
  const auto getRow = [&](const char* quantizer, const char* method) {
    return findRow(tables["tradeoff"], {{"quantizer", quantizer}, {"method", method}});
  };
  CHECK(getRow("int4", "full")["field"][0] == 1);
  CHECK(getRow("int3", "full")["field"][0] == 70.0 / 72);
  CHECK(getRow("int2", "full")["field"][0] == 52.0 / 72);
  constexpr int kModelBytes = (66 + 5 + 2) * 18;
  CHECK(getRow("q4_0", "none")["bytes"] == kModelBytes);
  CHECK(getRow("q4_0", "full")["bytes"] == 8 * kModelBytes);
  CHECK(getRow("q4_0", "frozen")["bytes"] == kModelBytes + 8 * 4 * 60);
  CHECK(getRow("q4_0", "lora")["bytes"] == kModelBytes + 8 * 4 * 480);
  CHECK(findRow(tables["choice"], {{"quantizer", "int3"}, {"method", "full"}})["provisional"] == true);

  const Json grouped =
      computeTables("compression", {{"runs", 1}, {"quantizers", Strings{"int2"}}, {"groupSize", 32}}, {"tradeoff"});
  CHECK(grouped["tradeoff"][1]["field"][0] == 67.0 / 72);
}

TEST_CASE("a diverged run stays diverged in every format, and is never recommended") {
  const Json tables = computeTables(
      "compression", {{"pretrainRate", 20}, {"runs", 1}, {"minField", 0}, {"minGeneral", 0}}, {"tradeoff", "choice"});
  for (const Json& row : tables["tradeoff"]) CHECK(row["general"][0].is_null());
  CHECK(tables["choice"].empty());
}

TEST_CASE("an outlier zeroes the weights under a per-tensor scale, but only one block under block-wise scales") {
  const Json errors =
      computeTables("compression", {{"outlier", 15}, {"adaptEpochs", 0}}, {"blockErrors"})["blockErrors"];
  CHECK(errors[0]["zeroed"] > 0.99);
  CHECK(errors[1]["zeroed"] < 0.15);
  CHECK(errors[0]["plantedError"].get<double>() > 4 * errors[1]["plantedError"].get<double>());
}

TEST_CASE("adapters can be stored in the format of their base model") {
  Json rawSettings{{"runs", 1}, {"ranks", {4}}, {"quantizers", {"int4", "int2"}}};
  const auto getAdapterRow = [&](const char* format, const char* quantizer) {
    rawSettings["adapterFormat"] = format;
    return findRow(computeTables("compression", rawSettings, {"tradeoff"})["tradeoff"],
                   {{"quantizer", quantizer}, {"rank", 4}});
  };
  // Half a byte per weight, and a binary16 scale per matrix.
  CHECK(getAdapterRow("same", "int4")["bytes"] == (2292 / 2 + 3 * 2) + 8 * (900 / 2 + 5 * 2));
  CHECK(getAdapterRow("same", "int4") == getAdapterRow("int4", "int4"));
  CHECK(getAdapterRow("same", "int2")["field"][0] < getAdapterRow("f32", "int2")["field"][0]);
}

TEST_CASE("stateBits sets the bit width of a request's state") {
  Json rawSettings{{"parameters", 7e9}, {"budget", 192e9}, {"bits", {4}}};
  const Json defaults = computeTables("quantization", rawSettings, {"levels", "memory"});
  CHECK(defaults["levels"][0]["concurrent"] == 260);
  CHECK(findRow(defaults["memory"], {{"asInLesson", 260}})["realistic"] == 65);
  rawSettings["stateBits"] = 8;
  const Json halved = computeTables("quantization", rawSettings, {"levels", "memory"});
  CHECK(halved["levels"][0]["concurrent"] == 130);
  CHECK(findRow(halved["memory"], {{"asInLesson", 260}})["realistic"] == 130);
}
