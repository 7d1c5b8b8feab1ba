#include "kiln/query.hpp"

#include <algorithm>
#include <utility>

#include "kiln/components.hpp"
#include "kiln/detail/layout_parts.hpp"
#include "query/query_run.hpp"

namespace kiln {

Query::Query() = default;
Query::~Query() = default;

Query::Query(const Query& other) : conditions_(other.conditions_) {}

Query& Query::operator=(const Query& other) {
  if (this != &other) {
    conditions_ = other.conditions_;
    run_.reset();
  }
  return *this;
}

Query& Query::where(const ComponentValue& value) {
  auto filter =
      std::ranges::find(conditions_.shared, value.layout->id, [](const auto& known) { return known.layout->id; });
  if (filter == conditions_.shared.end()) {
    conditions_.terms.push_back({value.layout});
    filter = conditions_.shared.insert(filter, {value.layout});
  }
  filter->value.assign(value.bytes.begin(), value.bytes.end());
  detail::zero_padding(*value.layout, filter->value);
  return *this;
}

Query& Query::in_section(std::string name) {
  conditions_.section = std::move(name);
  return *this;
}

Query& Query::in(Instance instance) {
  conditions_.instance = instance;
  return *this;
}

Query& Query::include_disabled() {
  return add<Disabled>({.need = detail::Need::Nothing});
}

}  // namespace kiln
