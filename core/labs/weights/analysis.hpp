#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "labs/weights/slice_measurement.hpp"
#include "labs/weights/weights.hpp"

// Which matrices are measured, and the measurements from which the tables are filled.
namespace weightlab::weights {

enum class SkipReason : std::uint8_t {
  notMatrix,
  manyDimensions,
  alreadyQuantized,
  notFloat,
  emptyTensor,
  partialBlocks,  // only for some formats
};
constexpr auto getEnumNames(SkipReason) {
  return std::array{"notMatrix", "manyDimensions", "alreadyQuantized", "notFloat", "emptyTensor", "partialBlocks"};
}

struct TensorRecord {
  std::string name;
  std::string dtype;
  Numbers shape;  // the last dimension is contiguous
  double byteCount = 0;
  bool isInQuantizedLayer = false;       // its floats are scales, offsets or packed bytes
  std::optional<WeightStats> stats;      // set once every slice has been read
  std::optional<Numbers> squaredErrors;  // by Config::formats; set once every format that fits is measured

  double countWeights() const;
  // Empty for a floating-point matrix with at least one weight.
  std::optional<SkipReason> findSkipReason() const;
  // Whether it is such a matrix, and its rows are whole blocks of `format`.
  bool fitsFormat(const QuantizationFormat& format) const;
};

struct ModuleRecord {
  std::string name;
  int rank = 0;
  std::optional<double> scale;            // unknown without the adapter's config
  double byteCount = 0;                   // of its two factors
  std::optional<Numbers> singularValues;  // of the unscaled update; set once it is decomposed
};

struct InspectionRecord {
  std::vector<Distribution> distributions;  // by slice
  EncodedWeights window;                    // see BlockPage
};

struct ModelRecord {
  bool isLessonNetwork = false;
  std::vector<TensorRecord> tensors;
  std::vector<ModuleRecord> modules;
  std::optional<InspectionRecord> inspection;
};

struct FormatPlan {
  const char* name;
  bool isPerTensor;
  double workPerWeight;  // in nanoseconds
};

struct MatrixPlan {
  int tensorIndex;
  Indices formatIndices;  // the formats that it fits
};

struct MeasurementPlan {
  std::vector<FormatPlan> formats;
  std::vector<MatrixPlan> matrices;
  std::optional<int> inspectedIndex;  // of a tensor; empty if there are no matrices
};

MeasurementPlan planMeasurements(const Config& config, std::span<const TensorRecord> tensors);

struct WeightRange {
  double begin;
  double end;
};

// The displayed weights of the inspected matrix.
struct BlockPage {
  BlockPage(const Config& config, double weightCount, double maxIndex);

  double pageCount;
  double pageNumber;  // from 1
  WeightRange page;
  WeightRange window;  // the whole blocks, in any format, that contain `page`
};

class Analysis {
 public:
  Analysis(const Config& labConfig, const ModelRecord& modelRecord);

  const Config& config;
  const ModelRecord& model;
  const TensorRecord* inspectedTensor = nullptr;  // null until it has been measured
  WeightStats inspectedStats;
  Distribution distribution;
  std::vector<float> window;
};

}  // namespace weightlab::weights
