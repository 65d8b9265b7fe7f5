// The lesson's model and its test requests.
#include <algorithm>
#include <limits>

#include "data/lesson_corpus.hpp"
#include "labs/quantization/quantization.hpp"

namespace weightlab::quantization {
namespace {

constexpr double kBaseWeight = 0.50;
constexpr int kMarginBits = 16;

// The data that no seed affects.
struct RequestTexts {
  TextPool pool{lesson::kRequests, lesson::kSuffixes};
  Vocabulary vocabulary;
  std::vector<TokenIds> tokenIds;  // by text
  std::vector<int> topicMasks;     // by token id: one bit for each topic whose requests contain the token

  RequestTexts() {
    std::vector<std::string_view> tokens;
    for (const std::string& text : pool.texts) tokens.append_range(tokenizeText(text));
    std::ranges::sort(tokens);
    for (const std::string_view token : tokens) vocabulary.addToken(token);
    for (const std::string& text : pool.texts) tokenIds.push_back(vocabulary.encodeText(text));
    topicMasks.resize(vocabulary.size());
    for (int i = 0; i < countItems(lesson::kRequests); ++i) {
      const int topic = i * lesson::kTopicCount / countItems(lesson::kRequests);
      for (const int tokenId : vocabulary.encodeText(lesson::kRequests[i])) topicMasks[tokenId] |= 1 << topic;
    }
  }
};

const RequestTexts& getRequestTexts() {
  static const RequestTexts texts;
  return texts;
}

TopicRow sampleWeightRow(int topicMask, Seed seed) {
  RandomGenerator generator(seed);
  TopicRow row;
  for (int topic = 0; topic < lesson::kTopicCount; ++topic) {
    row[topic] = (topicMask >> topic & 1) != 0 ? kBaseWeight + 0.05 + 0.40 * generator.nextUniform() : kBaseWeight;
  }
  if (topicMask == 0) {
    // The weight is sampled before its index, because Python evaluates the right side of an assignment first.
    const double weight = kBaseWeight + 0.02 + 0.10 * generator.nextUniform();
    row[generator.nextIndex(row.size())] = weight;
  }
  return row;
}

bool isSameClass(ClassificationTask task, int topic, int otherTopic) {
  if (task == kTopic) return topic == otherTopic;
  const auto& classByTopic = task == kTeam ? lesson::kTeams : lesson::kUrgencies;
  return classByTopic[topic] == classByTopic[otherTopic];
}

}  // namespace

const Vocabulary& getVocabulary() { return getRequestTexts().vocabulary; }

int predictTopic(const TopicRow& scores) {
  int best = 0;
  for (int topic = 1; topic < lesson::kTopicCount; ++topic) {
    const bool winsTie =
        scores[topic] == scores[best] && std::string_view(lesson::kTopics[topic]) < lesson::kTopics[best];
    if (scores[topic] > scores[best] || winsTie) best = topic;
  }
  return best;
}

TopicRow roundRow(TopicRow row, const UniformGrid& grid) {
  for (double& weight : row) weight = grid.roundWeight(weight);
  return row;
}

bool isErased(const TopicRow& row) { return std::ranges::count(row, row[0]) == lesson::kTopicCount; }

double computeMargin(const QuantizationRun::Request& request, ClassificationTask task, const Config& config) {
  const TopicRow scores = roundRow(request.scores, config.createGrid(kMarginBits));
  const int prediction = predictTopic(scores);
  double runnerUpScore = std::numeric_limits<double>::lowest();
  for (int topic = 0; topic < lesson::kTopicCount; ++topic) {
    if (!isSameClass(task, topic, prediction)) runnerUpScore = std::max(runnerUpScore, scores[topic]);
  }
  return scores[prediction] - runnerUpScore;
}

QuantizationRun::QuantizationRun(const Config& config, Seed runIndex) : requestCount(config.requestCount) {
  const RequestTexts& texts = getRequestTexts();
  const Seed seed = config.seed + kRunStride * runIndex;
  for (const int mask : texts.topicMasks)
    weights.push_back(sampleWeightRow(mask, seed + 7919 * Seed{weights.size() + 1}));

  std::vector<int> copyCounts(texts.tokenIds.size());
  for (int i = 0; i < requestCount; ++i) {
    RandomGenerator generator(seed + i);
    ++copyCounts[texts.pool.sampleText(generator, config.suffixShare)];
  }
  for (int i = 0; i < countItems(copyCounts); ++i) {
    if (copyCounts[i] == 0) continue;
    distinctRequests.push_back(
        {texts.pool.texts[i], scoreText(texts.tokenIds[i]), texts.pool.getTopic(i), copyCounts[i]});
  }
}

Task QuantizationRun::computeScores(const LabConfig& labConfig, TableSource /*source*/, RunScores& scores,
                                    WorkBudget& budget) {
  const auto& config = static_cast<const Config&>(labConfig);
  TopicRow countByTopic{};
  for (const Request& request : distinctRequests) countByTopic[request.topic] += request.copyCount;
  scores.setBaselineAccuracy(std::ranges::max(countByTopic) / requestCount);
  scores.setVocabularySize(countItems(weights));
  for (const int bits : config.bitWidths) {
    const TaskRow accuracies = computeAccuracies(config.createGrid(bits));
    for (const ClassificationTask task : kTasks) scores.setAccuracy(Series::fromBits(bits), task, accuracies[task]);
  }
  co_await budget.consumeWork(config.estimateCost().work);
}

const TopicRow& QuantizationRun::getTokenWeights(std::string_view token) const {
  return weights[getVocabulary().findToken(token)];
}

TopicRow QuantizationRun::scoreText(const TokenIds& tokenIds) const {
  TopicRow scores;
  scores.fill(kBaseWeight);
  for (const int tokenId : tokenIds) {
    for (int topic = 0; topic < lesson::kTopicCount; ++topic)
      scores[topic] = std::max(scores[topic], weights[tokenId][topic]);
  }
  return scores;
}

TaskRow QuantizationRun::computeAccuracies(const UniformGrid& grid) const {
  TaskRow accuracies{};
  for (const Request& request : distinctRequests) {
    const int prediction = predictTopic(roundRow(request.scores, grid));
    for (const ClassificationTask task : kTasks) {
      if (isSameClass(task, prediction, request.topic)) accuracies[task] += request.copyCount;
    }
  }
  for (double& accuracy : accuracies) accuracy /= requestCount;
  return accuracies;
}

int QuantizationRun::countDistinctValues(const UniformGrid& grid) const {
  Numbers values;
  for (const TopicRow& row : weights) values.append_range(roundRow(row, grid));
  std::ranges::sort(values);
  return countItems(values) - countItems(std::ranges::unique(values));
}

int QuantizationRun::countErasedRows(const UniformGrid& grid) const {
  return static_cast<int>(
      std::ranges::count_if(weights, [&](const TopicRow& row) { return isErased(roundRow(row, grid)); }));
}

}  // namespace weightlab::quantization
