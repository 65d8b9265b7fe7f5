#pragma once

#include <span>

#include "data/corpus.hpp"
#include "util/random.hpp"

namespace weightlab {

// Every text that a lesson can sample: each prefix alone, then with each suffix.
class TextPool {
 public:
  // `prefixes` holds the same number of texts for each topic, in topic order.
  TextPool(std::span<const char* const> prefixes, std::span<const char* const> suffixes);

  // A random index into `texts`. The text has a suffix with probability `suffixShare`.
  int sampleText(RandomGenerator& generator, double suffixShare) const;
  int getTopic(int textIndex) const { return textIndex / (prefixesPerTopic_ * (suffixCount_ + 1)); }

  Strings texts;

 private:
  int prefixesPerTopic_;
  int suffixCount_;
};

struct LessonCorpusConfig {
  int pretrainingSize = 0;
  int fineTuningSize = 0;
  int testSize = 0;
  double misleadingShare = 0;

  auto operator<=>(const LessonCorpusConfig& other) const = default;
};

// The adaptation lesson's three example sets. Its general accuracy is measured on the pretraining set.
Corpus sampleLessonCorpus(const LessonCorpusConfig& config, Seed seed);

const ExampleSet& getLessonExamples();

}  // namespace weightlab
