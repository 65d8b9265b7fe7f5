#include "support.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include "util/assertion.hpp"

void weightlab::throwInternalError(const std::string& message) { throw std::logic_error(message); }

namespace weightlab::testing {
namespace {

SettingValue toSettingValue(const Json& json) {
  if (!json.is_array()) return json.is_string() ? SettingValue(json.get<std::string>()) : json.get<double>();
  return !json.empty() && json[0].is_string() ? SettingValue(json.get<Strings>()) : json.get<Numbers>();
}

struct ToJson {
  Json operator()(Absent /*absent*/) const { return {}; }
  Json operator()(double number) const { return std::isfinite(number) ? Json(number) : Json(); }
  Json operator()(bool flag) const { return flag; }
  Json operator()(const std::string& text) const { return text; }
  Json operator()(const Series& series) const { return getName(series); }
  template <class Item>
  Json operator()(const std::vector<Item>& items) const {
    Json list = Json::array();
    for (const Item& item : items) list.push_back((*this)(item));
    return list;
  }
};

void addTables(const std::vector<TableResult>& tables, const Strings& tableIds, Json& output) {
  for (const TableResult& result : tables) {
    output[result.id] = toJson(result.table);
    if (!std::ranges::contains(tableIds, "findings")) continue;
    for (const Json& finding : toJson(result.findings)) output["findings"].push_back(finding);
  }
}

}  // namespace

Json toJson(const Table& table) {
  Json rows = Json::array();
  for (const Row& row : table.rows) {
    Json& cells = rows.emplace_back();
    for (int i = 0; i < countItems(row.getCells()); ++i) {
      const auto& value = row.getCells()[i].value;
      if (!std::holds_alternative<Absent>(value)) cells[table.columns[i].name] = std::visit(ToJson{}, value);
    }
  }
  return rows;
}

Json findRow(const Json& rows, const Json& expectedCells) {
  for (const Json& row : rows) {
    Json merged = row;
    merged.update(expectedCells);
    if (merged == row) return row;
  }
  FAIL("no row with " << expectedCells);
  return {};
}

Strings listTableIds(const Plan& plan) {
  Strings ids;
  for (const TableSpec& table : plan.lab->tables) ids.emplace_back(table.id);
  return ids;
}

Json readTestData(const std::string& path) { return Json::parse(std::ifstream(TEST_DATA + path)); }

Plan createPlan(const std::string& lab, const Json& rawSettings, std::optional<DatasetStats> stats) {
  std::vector<RawSetting> values;
  for (const auto& [name, value] : rawSettings.items()) values.push_back({name, toSettingValue(value)});
  return {getLab(lab), values, stats};
}

Json computeTables(Session& session, const Plan& plan, const Strings& tableIds) {
  REQUIRE(plan.settings.errors.empty());
  session.startJob({plan, 0, plan.getRunCount(), tableIds});
  while (!session.stepJob(1e6)) {
  }
  Json tables;
  addTables(session.tables, tableIds, tables);
  if (plan.getRunCount() > 0) addTables(summarizeScores(plan, tableIds, session.scores), tableIds, tables);
  const Sweep sweep(plan);
  if (!std::ranges::contains(tableIds, "sweep")) return tables;
  tables["sweep"] = Json::array();
  if (sweep.runCount == 0) return tables;
  session.startJob({.plan = plan, .runCount = sweep.runCount, .isSweep = true});
  while (!session.stepJob(1e6)) {
  }
  addTables(summarizeSweep(plan, session.scores), tableIds, tables);
  return tables;
}

Json computeTables(const std::string& lab, const Json& rawSettings, const Strings& tableIds) {
  Session session;
  return computeTables(session, createPlan(lab, rawSettings), tableIds);
}

}  // namespace weightlab::testing
