#include "labs/compression/compression.hpp"

#include <algorithm>

#include "experiment/sweep_table.hpp"
#include "labs/shared/block_view.hpp"
#include "labs/shared/training_failures.hpp"

namespace weightlab::compression {
namespace {

constexpr double kQuantizationWorkPerWeight = 8;

void quantizeTensor(Tensor& tensor, const QuantizationFormat& format, int groupSize) {
  tensor.values = std::make_shared<Matrix>(format.roundTrip(*tensor.values, groupSize));
}

Model quantizeModel(Model model, const QuantizationFormat& format, int groupSize) {
  for (Tensor& tensor : model.tensors) quantizeTensor(tensor, format, groupSize);
  return model;
}

}  // namespace

void Config::declareSettings(Settings& settings) {
  using enum SettingRole;
  declareTrainingSettings(settings);

  std::vector<const QuantizationFormat*> defaultFormats;
  for (const char* name : {"f32", "f16", "q8_0", "q4_1", "q4_0", "nf4", "int4", "int3", "int2"}) {
    defaultFormats.push_back(&getFormat(name));
  }
  settings.declareChoiceList(formats, "quantizers", defaultFormats, listFormats(), {.choiceKind = ChoiceKind::names});
  std::vector<AdapterFormat> adapterFormats;
  for (const QuantizationFormat* format : listFormats()) adapterFormats.push_back({format});
  adapterFormats.push_back({nullptr});
  settings.declareChoice(adapterFormat, "adapterFormat", {&getFormat("f32")}, adapterFormats,
                         {.requirement = Requirement::fieldDomain, .choiceKind = ChoiceKind::names});
  settings.declareInteger(groupSize, "groupSize", 0, 0, kMaxGroupSize);

  // The accuracy that a custom dataset allows is not known in advance.
  const double defaultMinimum = training.datasetStats ? kAutomaticMinimum : 0.9;
  settings.declareReal(minAccuracy[kField], "minField", defaultMinimum, kAutomaticMinimum, 1,
                       {.role = reporting, .requirement = Requirement::fieldDomain, .dependency = Dependency::dataset});
  settings.declareReal(minAccuracy[kGeneral], "minGeneral", defaultMinimum, kAutomaticMinimum, 1,
                       {.role = reporting, .dependency = Dependency::dataset});
  declareInspectionSettings(settings, {getReferenceSeries()});

  declareBlockFormat(settings, blockFormat);
  settings.declareEnum(blockLayer, "blockLayer", Layer::embedding, {.role = view});
  settings.declareInteger(blockPage, "blockPage", 1, 1, 10'000'000, {.role = view});
  settings.declareReal(outlierFactor, "outlier", 0, 0, 100, {.role = view});
  sizing::declareRealModel(settings, realModel);
  declareAnalysisSettings(settings, listPreferredSeries());
}

// Two 4-bit formats with the same setup if both are scored; otherwise the highest ranks in the last format.
std::vector<Series> Config::listPreferredSeries() const {
  const ScoreLayout layout = getLayout();
  const Series nf4 = Series::fromSetup(getReferenceSetup(), "nf4");
  const Series q4 = Series::fromSetup(getReferenceSetup(), "q4_0");
  if (layout.hasSeries(nf4) && layout.hasSeries(q4)) return {nf4, q4};
  const std::string_view lastFormat = layout.series.back().quantizer;
  std::vector<Series> series;
  for (const Setup setup : listLoraSetups()) series.push_back(Series::fromSetup(setup, lastFormat));
  series.push_back(Series::fromSetup(getReferenceSetup(), lastFormat));
  return series;
}

ValidationResult Config::validateSettings(const Settings& settings) const {
  for (const double& minimum : minAccuracy) {
    if (minimum >= 0 || minimum == kAutomaticMinimum) continue;
    return createError(LabError::invalidMinimum, {settings.getSettingName(minimum)});
  }
  return {};
}

Cost Config::estimateCost() const {
  const CostModel costModel(training);
  const double modelBytes = costModel.estimateModelBytes({Method::none});
  Cost cost{costModel.estimatePretraining(), 0};
  double maxTrialBytes = 0;
  for (const Setup setup : listSetups()) {
    const bool isTrainedOnce = setup.method == Method::none || setup.method == Method::full;
    const double trainingWork = costModel.estimateFineTuning(setup);
    const double evaluationWork = costModel.estimateEvaluation(setup);
    const double workPerFormat =
        isTrainedOnce ? kQuantizationWorkPerWeight * modelBytes / sizeof(double) : trainingWork + evaluationWork;
    cost.work += (isTrainedOnce ? trainingWork : 0) + countItems(formats) * (workPerFormat + evaluationWork);
    maxTrialBytes = std::max(maxTrialBytes, costModel.estimateModelBytes(setup));
  }
  // The base model, the full update and the quantized base model; then the inspected trial, the current trial, and the
  // latter's float copy during quantization.
  cost.bytes = costModel.estimateCorpusBytes() + (hasFieldDomain() ? 3 : 1) * modelBytes + 2.5 * maxTrialBytes;
  return cost;
}

ScoreLayout Config::getLayout() const {
  ScoreLayout layout = createEmptyLayout();
  for (const Series& series : listCandidates()) layout.addSeries(series);
  return layout;
}

std::unique_ptr<Run> Config::createRun(Seed runIndex, RunContext context) const {
  return std::make_unique<CompressionRun>(*this, runIndex, context);
}

std::vector<Series> Config::listCandidates() const {
  std::vector<Series> candidates;
  for (const QuantizationFormat* format : formats) {
    for (const Setup setup : listSetups()) candidates.push_back(Series::fromSetup(setup, format->name));
  }
  return candidates;
}

const QuantizationFormat& Config::getAdapterFormat(const Series& series) const {
  return adapterFormat.format != nullptr ? *adapterFormat.format : getFormat(series.quantizer);
}

Series Config::getReferenceSeries() const {
  return Series::fromSetup(getReferenceSetup(), std::ranges::max(formats, {}, &QuantizationFormat::bits)->name);
}

Task CompressionRun::computeScores(const LabConfig& labConfig, TableSource source, RunScores& scores,
                                   WorkBudget& budget) {
  const auto& compressionConfig = static_cast<const Config&>(labConfig);
  co_await runPretraining(base, {}, budget);
  if (compressionConfig.hasFieldDomain()) co_await runFineTuning(fullUpdate_, base, {Method::full}, {}, budget);
  const ScoreLayout layout = compressionConfig.getLayout();
  for (const Series& series : layout.series) {
    Trial trial;
    co_await buildTrial(trial, series, compressionConfig, budget);
    recordScores(trial, series, scores);
    if (source == TableSource::allRuns || series != compressionConfig.inspectedSeries) continue;
    inspectedTrial_ = std::move(trial);
    inspectedSeries_ = series;
  }
}

// A full update is quantized after training. The other methods train on a quantized base model.
Task CompressionRun::buildTrial(Trial& trial, Series series, const Config& labConfig, WorkBudget& budget) {
  const QuantizationFormat& format = getFormat(series.quantizer);
  const int groupSize = labConfig.groupSize;
  const bool isFull = series.method == Method::full;
  if (isFull) {
    trial.model = quantizeModel(fullUpdate_.model, format, groupSize);
    co_await budget.consumeWork(kQuantizationWorkPerWeight * shape.countParameters());
  } else if (quantizedBase_.cacheKey.baseFormat != format.name) {
    quantizedBase_ = {};  // released first, to lower the peak memory
    quantizedBase_ = {quantizeModel(base.model, format, groupSize), base.cacheKey};
    quantizedBase_.cacheKey.baseFormat = format.name;
    quantizedBase_.cacheKey.groupSize = groupSize;
    co_await budget.consumeWork(kQuantizationWorkPerWeight * shape.countParameters());
  }
  if (series.method == Method::none) {
    trial.model = quantizedBase_.model;
  } else if (!isFull) {
    co_await runFineTuning(trial, quantizedBase_, series.getSetup(), {}, budget);
    for (Tensor& tensor : trial.model.tensors) {
      if (tensor.isTrainable) quantizeTensor(tensor, labConfig.getAdapterFormat(series), groupSize);
    }
  }
  // Quantization can bring the weights of a diverged model back under the divergence threshold.
  const bool hadDiverged = (isFull ? fullUpdate_ : base).hasDiverged || trial.hasDiverged;
  co_await evaluateTrial(trial, budget);
  trial.hasDiverged = trial.hasDiverged || hadDiverged;
  if (hadDiverged) trial.accuracy.fill(kMissing);
}

Task CompressionRun::prepareInspectedTrial(const Config& labConfig, WorkBudget& budget) {
  if (inspectedSeries_ == labConfig.inspectedSeries) co_return;
  inspectedSeries_.reset();
  inspectedTrial_ = {};
  co_await buildTrial(inspectedTrial_, labConfig.inspectedSeries, labConfig, budget);
  inspectedSeries_ = labConfig.inspectedSeries;
}

Lab declareLab() {
  Lab lab{.name = "compression",
          .mainTable = "tradeoff",
          .createConfig = createConfig<Config>,
          .figures = {"trainingMemoryFigure", "tradeoffFigure", "confusionFigure", "sentenceList", "blocksFigure",
                      "sweepFigure", "distributionFigure", "narrowingFigure"},
          .measures = kNames<Domain>,
          .variations = kNames<TrainingVariation>};
  lab.addFindingIds(kNames<FindingId>);
  lab.addFindingIds(kNames<TrainingFindingId>);
  lab.addFindingIds(kNames<FailureFindingId>);
  addCorpusTables(lab);
  addMemoryTables(lab);
  addTradeoffTables(lab);
  addBlockTables(lab);
  addInspectionTables(lab);
  addMultiRunTables(lab);
  addSweepTable(lab, deriveTrainingSweepFindings);
  return lab;
}

}  // namespace weightlab::compression
