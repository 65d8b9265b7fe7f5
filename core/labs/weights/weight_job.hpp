#pragma once

#include <optional>
#include <string>
#include <vector>

#include "labs/weights/float_codec.hpp"
#include "util/task.hpp"

// The computations of the weights lab that are too long for one step.
namespace weightlab::weights {

struct EncodedMatrix {
  std::string name;
  int rowCount = 0;
  int columnCount = 0;
  EncodedWeights weights;  // in row-major order
};

struct NonFiniteWeight {
  std::string tensor;
  double index = 0;
};

// A LoRA module in PEFT's layout: its unscaled update is loraB · loraA.
struct ModuleRequest {
  EncodedMatrix loraA;         // rank × inputs
  EncodedMatrix loraB;         // outputs × rank
  int truncatedRank = 0;       // 0 computes only the singular values
  double truncatedFactor = 1;  // multiplies the truncated product
};

struct WeightJobResult {
  Numbers singularValues;  // one per rank, largest first
  std::vector<EncodedMatrix> matrices;
  std::optional<NonFiniteWeight> nonFiniteWeight;  // if set, the other members are empty
};

// The singular values of loraB · loraA, without forming it. With `truncatedRank`, `matrices` are the factors A and B of
// its best approximation at that rank, with the names and dtypes of the originals.
Task decomposeModule(const ModuleRequest& request, WeightJobResult& result, WorkBudget& budget);
// In nanoseconds.
double estimateModuleWork(double rank, double inputCount, double outputCount);

// The lesson's network, fine-tuned with LoRA at a scale of 1. `matrices` have PyTorch's layouts and PEFT's names.
Task trainLessonNetwork(WeightJobResult& result, WorkBudget& budget);

// Executes one of the two in bounded steps.
class WeightJob {
 public:
  // Without a request, it trains the lesson's network.
  explicit WeightJob(std::optional<ModuleRequest> request)
      : request_(std::move(request)),
        task_(request_ ? decomposeModule(*request_, result, budget_) : trainLessonNetwork(result, budget_)) {
    task_.startExecution();
  }

  // Executes about `work` estimated nanoseconds. Returns true once `result` is complete.
  bool stepJob(double work) {
    budget_.grantWork(work);
    return !budget_.isSuspended();
  }

  WeightJobResult result;

 private:
  std::optional<ModuleRequest> request_;
  WorkBudget budget_;
  Task task_;  // declared last and so destroyed first, because it refers to the other members
};

}  // namespace weightlab::weights
