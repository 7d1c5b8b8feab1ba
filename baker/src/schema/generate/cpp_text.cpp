#include "schema/generate/cpp_text.hpp"

#include "schema/generate/cpp_spelling.hpp"
#include "source/unicode.hpp"

namespace kiln::baker {

void CppText::gap() {
  if (!text_.ends_with("\n\n") && !text_.ends_with("{\n")) text_ += '\n';
}

void CppText::comment(std::string_view start, std::string_view text) {
  std::string safe = std::string(start) + without_controls(text, ' ');
  while (safe.ends_with(' ')) safe.pop_back();
  // A backslash at the end, or its trigraph, would join the next line to the comment.
  if (safe.ends_with('\\') || safe.ends_with("?\?/")) safe += '.';
  line("{}", safe);
}

void CppText::doc(std::string_view indent, std::span<const std::string> lines) {
  for (const std::string& text : lines) comment(std::string(indent) + "///", text);
}

void CppText::list(std::string_view start, std::span<const std::string> items, std::string_view end) {
  constexpr std::size_t kColumns = 120;
  const std::string indent(start.find_first_not_of(' ') + 4, ' ');
  std::string pending(start);
  for (const std::string& item : items) {
    const std::string piece = item + std::string(&item == &items.back() ? end : ",");
    const std::string_view space = &item == items.data() ? "" : " ";
    if (pending.size() + space.size() + piece.size() <= kColumns) {
      pending.append(space).append(piece);
    } else {
      line("{}", std::exchange(pending, indent + piece));
    }
  }
  line("{}{}", pending, items.empty() ? end : "");
}

void CppText::enter(std::string_view scope) {
  const std::string wanted = cpp_namespace(scope);
  gap();
  if (wanted == namespace_) return;
  if (!namespace_.empty()) line("}}  // namespace {}\n", namespace_);
  if (!wanted.empty()) line("namespace {} {{\n", wanted);
  namespace_ = wanted;
}

}  // namespace kiln::baker
