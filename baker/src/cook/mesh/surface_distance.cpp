#include "cook/mesh/surface_distance.hpp"

#include <algorithm>

#include "cook/mesh/directions.hpp"

namespace kiln::baker {
namespace {

void cut_in_half(Triangle piece, std::vector<Triangle>& pieces) {
  const auto side = [&](int i) { return glm::distance(piece[i], piece[(i + 1) % 3]); };
  const int longest = side(0) >= std::max(side(1), side(2)) ? 0 : side(1) >= side(2) ? 1 : 2;
  std::rotate(piece.begin(), piece.begin() + longest, piece.end());
  const glm::dvec3 middle = (piece[0] + piece[1]) / 2.0;
  pieces.push_back({piece[0], middle, piece[2]});
  pieces.push_back({middle, piece[1], piece[2]});
}

// Cuts where the piece overhangs an edge of the triangle below it. False unless both parts are wider than `least`.
bool cut_at_edge(Triangle piece, const Triangle& below, double least, std::vector<Triangle>& pieces) {
  const glm::dvec3 normal = glm::cross(below[1] - below[0], below[2] - below[0]);
  std::array<double, 3> overhangs{};
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const glm::dvec3 outwards = direction_of(glm::cross(below[(edge + 1) % 3] - below[edge], normal));
    const auto beyond = [&](std::size_t corner) { return glm::dot(piece[corner] - below[edge], outwards); };
    const std::array these = {beyond(0), beyond(1), beyond(2)};
    if (std::ranges::min(these) < -least && std::ranges::max(these) > std::ranges::max(overhangs)) overhangs = these;
  }
  if (std::ranges::max(overhangs) <= least) return false;

  while ((overhangs[1] > 0) != (overhangs[2] > 0)) {  // until the first corner is alone on its side
    std::ranges::rotate(piece, piece.begin() + 1);
    std::ranges::rotate(overhangs, overhangs.begin() + 1);
  }
  const auto crossing = [&](std::size_t corner) {
    return piece[0] + (piece[corner] - piece[0]) * (overhangs[0] / (overhangs[0] - overhangs[corner]));
  };
  pieces.push_back({piece[0], crossing(1), crossing(2)});
  pieces.push_back({crossing(1), piece[1], piece[2]});
  pieces.push_back({crossing(1), piece[2], crossing(2)});
  return true;
}

// Points that are far from a surface raise the bound, and pieces that are within it are done with. The distance to one
// triangle is convex, so a piece is within the bound if its corners are, from the same triangle. Others are cut up.
// That ends, since the bound covers each piece's centre with slack to spare.
class DistanceBound {
 public:
  DistanceBound(double known, double slack, std::uint64_t patience)
      : patience_(patience), slack_(slack), bound_(std::max(known, slack)) {}

  double value() const { return bound_; }

  void cover_corners(const TriangleTree& from, const TriangleTree& to) {
    cursor_.triangle = 0;
    for (const Triangle& triangle : from.triangles()) {
      for (const glm::dvec3& corner : triangle) cover(to.distance(corner, (bound_ - slack_) / kMargin, cursor_));
    }
  }

  void cover_insides(const TriangleTree& from, const TriangleTree& to) {
    cursor_.triangle = 0;
    const auto is_covered = [&](const glm::dvec3& corner) {
      return squared_distance(corner, to.triangles()[cursor_.triangle]) <= bound_ * bound_;
    };
    std::vector<Triangle> pieces;
    for (const Triangle& triangle : from.triangles()) {
      for (pieces = {triangle}; !pieces.empty(); ++cursor_.steps) {
        const Triangle piece = pieces.back();
        pieces.pop_back();
        if (std::ranges::all_of(piece, is_covered)) continue;
        cover(to.distance((piece[0] + piece[1] + piece[2]) / 3.0, slack_ / 8, cursor_));
        if (std::ranges::all_of(piece, is_covered)) continue;
        if (!cut_at_edge(piece, to.triangles()[cursor_.triangle], slack_ / 2, pieces)) cut_in_half(piece, pieces);
      }
    }
  }

 private:
  static constexpr double kMargin = 1.1;

  void cover(double distance) {
    bound_ = std::max(bound_, kMargin * distance + slack_);
    // Long slivers defeat the tree. A looser bound is still a bound, and is found sooner.
    if (cursor_.steps < patience_) return;
    cursor_.steps = 0;
    bound_ += slack_;
    slack_ *= 2;
  }

  std::uint64_t patience_;
  double slack_;
  double bound_;
  TriangleTree::Cursor cursor_;
};

}  // namespace

double surface_distance(const TriangleTree& a, const TriangleTree& b, double known, double slack) {
  DistanceBound bound(known, slack, 2'000'000 + 400 * (a.triangles().size() + b.triangles().size()));
  bound.cover_corners(a, b);
  bound.cover_corners(b, a);
  bound.cover_insides(a, b);
  bound.cover_insides(b, a);
  return bound.value();
}

}  // namespace kiln::baker
