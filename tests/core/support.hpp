#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "labs/registry.hpp"
#include "session/session.hpp"

namespace weightlab::testing {

using Json = nlohmann::json;

// An array of objects, with null for kMissing.
Json toJson(const Table& table);
// The first of `rows` that contains every member of `expectedCells`. Fails the test if there is none.
Json findRow(const Json& rows, const Json& expectedCells);
Strings listTableIds(const Plan& plan);

// `path` is relative to tests/data.
Json readTestData(const std::string& path);

Plan createPlan(const std::string& lab, const Json& rawSettings, std::optional<DatasetStats> stats = std::nullopt);

// The requested tables, by id.
Json computeTables(Session& session, const Plan& plan, const Strings& tableIds);
Json computeTables(const std::string& lab, const Json& rawSettings, const Strings& tableIds);

}  // namespace weightlab::testing
