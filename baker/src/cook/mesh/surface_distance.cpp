#include "cook/mesh/surface_distance.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace kiln::baker {
namespace {

// Points that are far from a surface raise the bound, and pieces that are within it are done with. The distance to one
// triangle is convex, so a piece is within the bound if its corners are, from the same triangle. Others are halved.
class DistanceBound {
 public:
  DistanceBound(double known, double slack) : slack_(slack), bound_(std::max(known, slack)) {}

  double value() const { return bound_; }

  void cover_corners(const TriangleTree& from, const TriangleTree& to) {
    hint_ = 0;
    for (const Triangle& triangle : from.triangles()) {
      for (const glm::dvec3& corner : triangle) cover_point(corner, to);
    }
  }

  void cover_insides(const TriangleTree& from, const TriangleTree& to) {
    hint_ = 0;
    std::vector<Triangle> pieces;
    for (const Triangle& triangle : from.triangles()) {
      for (pieces = {triangle}; !pieces.empty();) {
        Triangle piece = pieces.back();
        pieces.pop_back();
        if (to.reach(piece, bound_, hint_) <= bound_) continue;
        const auto side = [&](int i) { return glm::distance(piece[i], piece[(i + 1) % 3]); };
        const int longest = side(0) >= std::max(side(1), side(2)) ? 0 : side(1) >= side(2) ? 1 : 2;
        if (side(longest) <= slack_) continue;  // only rounding gets here, as corners are covered with slack to spare
        std::rotate(piece.begin(), piece.begin() + longest, piece.end());
        const glm::dvec3 middle = (piece[0] + piece[1]) / 2.0;
        cover_point(middle, to);
        pieces.push_back({piece[0], middle, piece[2]});
        pieces.push_back({middle, piece[1], piece[2]});
      }
    }
  }

 private:
  void cover_point(const glm::dvec3& point, const TriangleTree& to) {
    constexpr double kMargin = 1.1;
    bound_ = std::max(bound_, kMargin * to.reach({&point, 1}, (bound_ - slack_) / kMargin, hint_) + slack_);
  }

  double slack_;
  double bound_;
  std::uint32_t hint_ = 0;
};

}  // namespace

double surface_distance(const TriangleTree& a, const TriangleTree& b, double known, double slack) {
  DistanceBound bound(known, slack);
  bound.cover_corners(a, b);
  bound.cover_corners(b, a);
  bound.cover_insides(a, b);
  bound.cover_insides(b, a);
  return bound.value();
}

}  // namespace kiln::baker
