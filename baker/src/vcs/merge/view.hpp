// Reads a value as one of the three files has it, or as one of the two results will.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "kiln/function_ref.hpp"
#include "vcs/merge/slot.hpp"

namespace kiln::baker::vcs {

struct Version {
  Side side = kOurs;
  bool is_result = false;  // the one in which that side wins
};

class View {
 public:
  View() = default;  // of an absent value
  explicit View(JsonValue value) : value_(value) {}
  View(const Slot& slot, Version version);

  explicit operator bool() const { return value_ || combined_ != nullptr; }
  bool is(JsonKind kind) const { return value_ && value_->kind() == kind; }
  bool is_set() const { return *this && !is(JsonKind::Null); }

  // Of a scalar.
  JsonValue value() const { return *value_; }
  std::string_view text() const { return value_ ? value_->text() : ""; }

  View operator[](std::string_view key) const;

  // An element's key is empty.
  void each(FunctionRef<void(std::string_view key, const View& inner)> visit) const;

 private:
  std::optional<JsonValue> value_;
  const Combined* combined_ = nullptr;
  Side winner_ = kOurs;
};

// A string that may be an id. Without schemas, only "parent" is known to be one.
struct Mention {
  // "parent", or such as "Lever.opens"
  std::string field() const;

  std::span<const std::string_view> path;  // of keys, from the entity
  JsonValue string;
};

void each_mention(const View& entity, FunctionRef<void(const Mention&)> visit);

}  // namespace kiln::baker::vcs
