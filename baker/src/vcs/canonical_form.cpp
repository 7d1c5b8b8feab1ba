#include "vcs/canonical_form.hpp"

#include <algorithm>

#include "source/unicode.hpp"
#include "vcs/meaning.hpp"

namespace kiln::baker::vcs {
namespace {

constexpr std::size_t kWidth = 120;

bool needs_line_break(std::string_view comment) {
  return comment.starts_with("//") || comment.find('\n') != std::string_view::npos;
}

// Limits::json_nesting bounds the recursion.
class CanonicalWriter {
 public:
  std::string write_file(const Item& root) && {
    text_.reserve(root.value_text.size());
    for (const std::string_view comment : comments_in(root.lead)) text_.append(comment) += '\n';
    write_expanded(root, Role::File, 0);
    write_comment_lines(root.trail, 0);
    text_ += '\n';
    return std::move(text_);
  }

 private:
  void write_value(const Item& item, Role role, std::size_t depth) {
    if (!is_container(item.value) || (item.value.last().offset() == item.value.offset() && !has_comments(item))) {
      text_ += one_line(item.value);
      return;
    }
    if (is_always_expanded(item, role, depth) || std::ranges::any_of(comments_in(item.value_text), needs_line_break))
      return write_expanded(item, role, depth);

    const std::size_t start = text_.size();
    write_inline(item);
    const bool may_be_long = is_component(role) || role == Role::Field ||
                             (item.value.kind() == JsonKind::Array && is_single_value(item.value, role));
    if (may_be_long || fits_with_comma()) return;
    text_.resize(start);
    write_expanded(item, role, depth);
  }

  static bool has_comments(const Item& item) { return !comments_in(item.value_text).empty(); }

  static bool is_always_expanded(const Item& item, Role role, std::size_t depth) {
    const std::string_view key = item.key.text();
    if (depth == 1 && key == "targets") return item.value.members().size() > 1;
    return is_optional(role) || role == Role::Entity ||
           (depth == 1 && (key == "value" || key == "import" || key == "moved"));
  }

  bool fits_with_comma() const {
    const std::string_view line = std::string_view(text_).substr(text_.rfind('\n') + 1);
    return line.size() - static_cast<std::size_t>(std::ranges::count_if(line, is_continuation_byte)) < kWidth;
  }

  void write_inline(const Item& whole) {
    if (!has_comments(whole)) {
      text_ += one_line(whole.value);
      return;
    }
    const auto write_before = [&](std::string_view gap) {
      for (const std::string_view comment : comments_in(gap)) text_.append(comment) += ' ';
    };
    const auto write_after = [&](std::string_view gap) {
      for (const std::string_view comment : comments_in(gap))
        text_.append(text_.back() == '{' || text_.back() == '[' ? "" : " ").append(comment);
    };
    const Container container = items_of(whole);
    text_ += whole.value_text.front();
    container.items.empty() ? write_after(container.head) : write_before(container.head);
    for (const Item& item : container.items) {
      write_before(item.lead);
      if (!item.key_text.empty()) text_.append(item.key_text).append(": ");
      write_before(item.middle);
      write_inline(item);
      write_after(item.before_comma);
      const bool is_last = &item == &container.items.back();
      if (!is_last) text_ += ", ";
      is_last ? write_after(item.trail) : write_before(item.trail);
    }
    write_after(container.tail);
    text_ += whole.value_text.back();
  }

  void write_expanded(const Item& whole, Role role, std::size_t depth) {
    Container container = items_of(whole);
    const bool is_object = whole.value.kind() == JsonKind::Object;
    const auto comes_before = [role](const Item& a, const Item& b) {
      return key_comes_before(role, a.key.text(), b.key.text());
    };
    if (is_object && !std::ranges::is_sorted(container.items, comes_before))
      std::ranges::stable_sort(container.items, comes_before);

    text_ += whole.value_text.front();
    write_rest_of_line({container.head}, depth + 1);
    for (const Item& item : container.items) {
      write_comment_lines(item.lead, depth + 1);
      write_comment_lines(item.middle, depth + 1);
      start_line(depth + 1);
      if (is_object) text_.append(item.key_text).append(": ");
      write_value(item, role_inside(role, is_object ? item.key.text() : ""), depth + 1);
      if (&item != &container.items.back()) text_ += ',';
      write_rest_of_line({item.before_comma, item.trail}, depth + 1);
    }
    write_comment_lines(container.tail, depth + 1);
    start_line(depth);
    text_ += whole.value_text.back();
  }

  void start_line(std::size_t depth) { text_.append("\n").append(2 * depth, ' '); }

  void write_comment_lines(std::string_view gap, std::size_t depth) {
    for (const std::string_view comment : comments_in(gap)) {
      start_line(depth);
      text_ += comment;
    }
  }

  void write_rest_of_line(std::initializer_list<std::string_view> gaps, std::size_t depth) {
    bool is_line_full = false;
    for (const std::string_view gap : gaps) {
      for (const std::string_view comment : comments_in(gap)) {
        if (is_line_full) start_line(depth);
        text_.append(is_line_full ? "" : " ").append(comment);
        is_line_full |= comment.starts_with("//");
      }
    }
  }

  std::string text_;
};

}  // namespace

std::string canonical_form(JsonValue root) {
  return CanonicalWriter().write_file(root_item(root));
}

}  // namespace kiln::baker::vcs
