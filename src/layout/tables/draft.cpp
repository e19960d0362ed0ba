#include "layout/tables/draft.h"

namespace bifolio::layout::tables {

std::vector<Border> ruled_borders(std::span<const Stroke> strokes, float low, float high, float em) {
  constexpr float kNoRoomForText = 0.65F;  // Ems.
  std::vector<Border> borders;
  for (const Stroke& stroke : between(strokes, low, high)) {
    if (borders.empty() || stroke.at - borders.back().strokes.front().at > kNoRoomForText * em)
      borders.emplace_back();
    Border& border = borders.back();
    border.strokes.push_back(stroke);
    border.at = (border.strokes.front().at + stroke.at) / 2;
  }
  return borders;
}

}  // namespace bifolio::layout::tables
