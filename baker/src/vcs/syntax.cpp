// The text is known to be well formed, and is followed by zero bytes.
#include "vcs/syntax.hpp"

#include <algorithm>

namespace kiln::baker::vcs {
namespace {

bool is_space(char character) {
  return character == ' ' || character == '\n' || character == '\t' || character == '\r';
}

const char* skip_comment(const char* at, const char* end) {
  const std::string_view rest(at, end);
  return at + (at[1] == '/' ? std::min(rest.find_first_of("\r\n"), rest.size()) : rest.find("*/", 2) + 2);
}

const char* skip_string(const char* at) {
  for (++at; *at != '"';) at += *at == '\\' ? 2 : 1;
  return at + 1;
}

class Cutter {
 public:
  explicit Cutter(JsonValue any) : text_(any.source().text().data()), end_(text_ + any.source().text().size()) {}

  Item root(JsonValue value) const {
    const char* const end = end_of(value, end_);
    return {.key = value,
            .value = value,
            .lead = {text_, start_of(value)},
            .value_text = {start_of(value), end},
            .trail = {end, end_}};
  }

  Container cut(const Item& whole) const {
    Container container;
    std::vector<Item>& items = container.items;
    items.reserve(whole.value.members().size() + whole.value.elements().size());
    for (const auto [key, value] : whole.value.members()) items.push_back({key, value});
    for (const JsonValue value : whole.value.elements()) items.push_back({value, value});

    const char* const closing = &whole.value_text.back();
    const char* at = whole.value_text.data() + 1;
    container.head = take_rest_of_line(at, false);
    for (std::size_t index = 0; index < items.size(); ++index) {
      const bool is_last = index + 1 == items.size();
      container.has_trailing_comma = cut(items[index], at, is_last ? closing : start_of(items[index + 1].key));
      items[index].trail = take_rest_of_line(at, is_last);
    }
    container.tail = {at, closing};
    return container;
  }

 private:
  const char* start_of(JsonValue value) const { return text_ + value.offset(); }

  const char* skip_trivia(const char* at) const {
    while (is_space(*at) || *at == '/') at = *at == '/' ? skip_comment(at, end_) : at + 1;
    return at;
  }

  // Between the last value in it and `bound`, there are only commas and its closing brackets.
  const char* end_of(JsonValue value, const char* bound) const {
    const JsonValue last = value.last();
    const char* end = start_of(last) + (is_container(last) ? 1 : token_of(last).size());
    if (!is_container(value)) return end;
    for (const char* at = skip_trivia(end); at < bound; at = skip_trivia(at + 1)) {
      if (*at != ',') end = at + 1;
    }
    return end;
  }

  // Whether it has a comma.
  bool cut(Item& item, const char*& at, const char* bound) const {
    const char* const start = start_of(item.value);
    item.lead = {at, start_of(item.key)};
    if (item.key.offset() != item.value.offset()) {
      item.key_text = token_of(item.key);
      item.middle = {item.key_text.data() + item.key_text.size(), start};
    }
    at = end_of(item.value, bound);
    item.value_text = {start, at};
    const char* const comma = skip_trivia(at);
    if (*comma != ',') return false;
    item.before_comma = {at, comma};
    at = comma + 1;
    return true;
  }

  // Comments before a value on the same line are that value's.
  std::string_view take_rest_of_line(const char*& at, bool is_last) const {
    const char* const start = at;
    const char* end = at;
    const char* next = at;
    while (*next == ' ' || *next == '\t' || *next == '/')
      next = *next == '/' ? end = skip_comment(next, end_) : next + 1;
    if (is_last || is_space(*next)) at = end;
    return {start, at};
  }

  const char* text_;
  const char* end_;
};

}  // namespace

std::string_view token_of(JsonValue scalar) {
  if (scalar.kind() != JsonKind::String) return scalar.text();
  const char* const start = scalar.source().text().data() + scalar.offset();
  return {start, scalar.text().data() == start + 1 ? start + scalar.text().size() + 2 : skip_string(start)};
}

Item root_item(JsonValue root) {
  return Cutter(root).root(root);
}

Container items_of(const Item& item) {
  return is_container(item.value) ? Cutter(item.value).cut(item) : Container();
}

std::vector<std::string_view> comments_in(std::string_view text) {
  std::vector<std::string_view> comments;
  if (text.find('/') == std::string_view::npos) return comments;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    const char* const start = at;
    at = *at == '"' ? skip_string(at) : *at == '/' ? skip_comment(at, end) : at + 1;
    if (*start != '/') continue;
    const std::string_view comment(start, at);
    comments.push_back(comment.substr(0, comment.find_last_not_of(" \t") + 1));
  }
  return comments;
}

bool ends_in_line_comment(std::string_view text) {
  const std::vector<std::string_view> comments = comments_in(text);
  return !comments.empty() && comments.back().starts_with("//") &&
         text.find('\n', static_cast<std::size_t>(comments.back().data() - text.data())) == std::string_view::npos;
}

}  // namespace kiln::baker::vcs
