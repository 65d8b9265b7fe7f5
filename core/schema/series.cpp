#include "schema/series.hpp"

namespace weightlab {

std::string getName(const Series& series) {
  if (!series.method) return std::to_string(series.bits);
  const std::string setupId = getName(*series.method) + (series.rank > 0 ? std::to_string(series.rank) : "");
  return series.quantizer.empty() ? setupId : std::string(series.quantizer) + ":" + setupId;
}

}  // namespace weightlab
