#include "read_obj.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "weld.hpp"

namespace collision {
namespace {

// Takes the next word off the front.
std::string_view next_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t\r"), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(" \t\r"));
  line.remove_prefix(word.size());
  return word;
}

template <class Number>
std::optional<Number> to_number(std::string_view word) {
  Number number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

class ObjReader {
 public:
  ObjReader(const kiln::baker::SourceFile& file, kiln::baker::Context& context) : file_(file), context_(context) {}

  std::optional<Shape::Draft> read() {
    std::string_view rest = file_.bytes.text();
    if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
    while (!rest.empty()) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      line = line.substr(0, line.find('#'));
      const std::string_view keyword = next_word(line);
      if ((keyword == "v" && !read_vertex(line)) || (keyword == "f" && !read_face(line))) return std::nullopt;
    }
    if (triangles_.empty()) context_.warning("this file has no faces");
    return weld(triangles_);
  }

 private:
  bool read_vertex(std::string_view line) {
    kiln::Vec3& vertex = vertices_.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = next_word(line);
      const std::optional<float> number = to_number<float>(word);
      if (!number || !std::isfinite(*number)) return refuse(word, "a vertex needs three numbers");
      vertex[axis] = *number;
    }
    return true;
  }

  // A corner is "7", "7/2/5" or, counting back from the latest vertex, "-1".
  bool read_face(std::string_view line) {
    std::vector<kiln::Vec3> corners;
    for (std::string_view word = next_word(line); !word.empty(); word = next_word(line)) {
      const std::int64_t number = to_number<int>(word.substr(0, word.find('/'))).value_or(0);
      const std::int64_t index = number < 0 ? std::ssize(vertices_) + number : number - 1;
      if (index < 0 || index >= std::ssize(vertices_)) return refuse(word, "there is no such vertex");
      corners.push_back(vertices_[index]);
    }
    for (std::size_t last = 2; last < corners.size(); ++last) {
      triangles_.insert(triangles_.end(), {corners[0], corners[last - 1], corners[last]});
    }
    return true;
  }

  bool refuse(std::string_view word, std::string cause) {
    context_.error(std::move(cause), file_.locate(word.data() - file_.bytes.text().data()));
    return false;
  }

  const kiln::baker::SourceFile& file_;
  kiln::baker::Context& context_;
  std::vector<kiln::Vec3> vertices_;
  std::vector<kiln::Vec3> triangles_;
};

}  // namespace

std::optional<Shape::Draft> read_obj(const kiln::baker::SourceFile& file, kiln::baker::Context& context) {
  return ObjReader(file, context).read();
}

}  // namespace collision
