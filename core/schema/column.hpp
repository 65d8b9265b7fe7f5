#pragma once

#include <cstdint>
#include <span>

#include "schema/series.hpp"

namespace weightlab {

using TermNames = std::span<const char* const>;

// The declaration of a table column. It validates rows, and the TypeScript types and cell formats derive from it.
struct Column {
  enum class Kind : std::uint8_t {
    count,         // an integer, formatted with digit grouping
    id,            // an integer identifier, such as a seed
    real,          // formatted with four decimals
    step,          // formatted with five decimals
    settingValue,  // formatted without rounding
    term,          // one of `terms`, which every message catalog translates
    text,          // shown verbatim
    flag,          // a boolean
    series,        // a series id
  };
  enum class Role : std::uint8_t {
    value,
    accuracy,  // in [0, 1]; null if the run diverged
    bound,     // one bound of a confidence interval
    method,    // method, rank, quantizer and bits together identify the row's series
    rank,
    quantizer,
    bits,
    variation,  // what is resampled between runs; equal in every row
    byteCount,  // a size, which the page also displays in KB, MB or GB
    bitCount,   // likewise
    chartOnly,  // input to a figure, omitted from formatted tables
  };
  // What the items of a list cell correspond to; `none` for a scalar cell.
  enum class ListAxis : std::uint8_t { none, item, run, topic, marginLevel };

  const char* name = "";
  Kind kind = Kind::real;
  Role role = Role::value;
  TermNames terms;
  ListAxis listAxis = ListAxis::none;
  bool isKey = false;  // part of the table's primary key
  bool isNullable = false;
  bool isOptional = false;  // may be absent from a row

  // A copy of this prototype with a name and options, as in accuracy("field", kNullable, kList).
  constexpr Column operator()(const char* columnName, const auto&... options) const {
    Column column = *this;
    column.name = columnName;
    (column.setOption(options), ...);
    return column;
  }

  constexpr void setOption(bool Column::* flag) { this->*flag = true; }
  constexpr void setOption(Role option) { role = option; }
  constexpr void setOption(ListAxis option) { listAxis = option; }
  constexpr void setOption(TermNames option) { terms = option; }
};

constexpr auto getEnumNames(Column::Kind) {
  return std::array{"count", "id", "real", "step", "settingValue", "term", "text", "flag", "series"};
}
constexpr auto getEnumNames(Column::Role) {
  return std::array{"value", "accuracy",  "bound",     "method",   "rank",     "quantizer",
                    "bits",  "variation", "byteCount", "bitCount", "chartOnly"};
}
constexpr auto getEnumNames(Column::ListAxis) { return std::array{"none", "item", "run", "topic", "marginLevel"}; }

namespace column {

// Prototypes.
inline constexpr Column count{.kind = Column::Kind::count};
inline constexpr Column byteSize{.kind = Column::Kind::count, .role = Column::Role::byteCount};
inline constexpr Column id{.kind = Column::Kind::id};
inline constexpr Column real{.kind = Column::Kind::real};
inline constexpr Column step{.kind = Column::Kind::step};
inline constexpr Column settingValue{.kind = Column::Kind::settingValue};
inline constexpr Column term{.kind = Column::Kind::term};
inline constexpr Column text{.kind = Column::Kind::text};
inline constexpr Column flag{.kind = Column::Kind::flag};
inline constexpr Column series{.kind = Column::Kind::series};
inline constexpr Column accuracy{.role = Column::Role::accuracy};
inline constexpr Column bound{.role = Column::Role::bound, .isNullable = true};
inline constexpr Column variation{.kind = Column::Kind::term, .role = Column::Role::variation};

// Options.
inline constexpr auto kKey = &Column::isKey;
inline constexpr auto kNullable = &Column::isNullable;
inline constexpr auto kOptional = &Column::isOptional;
inline constexpr auto kChartOnly = Column::Role::chartOnly;
inline constexpr auto kList = Column::ListAxis::item;
inline constexpr auto kListByRun = Column::ListAxis::run;

// The columns that identify a row's series.
inline constexpr Column kMethod = term("method", kNames<Method>, Column::Role::method, kKey);
inline constexpr Column kRank = count("rank", Column::Role::rank, kKey);
inline constexpr Column kQuantizer = text("quantizer", Column::Role::quantizer, kKey);
inline constexpr Column kBits = count("bits", Column::Role::bits, kKey);

}  // namespace column
}  // namespace weightlab
