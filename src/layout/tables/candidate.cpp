#include "layout/tables/candidate.h"

#include <cmath>

namespace bifolio::layout::tables {

float Border::share_drawn(float from, float to) const {
  constexpr int kProbes = 16;  // The strokes may overlap, so their lengths do not add up.
  float drawn = 0;
  for (int i = 0; i < kProbes && is_ruled(); ++i)
    drawn += is_drawn_at(std::lerp(from, to, (i + 0.5F) / kProbes));
  return drawn / kProbes;
}

bool holds_data(const TableLine& line) {
  return is_labelled(line) && std::ranges::any_of(line.phrases, [&](const Phrase& phrase) {
           return phrase.first_column > 0 && phrase.content == Content::number && !is_year(phrase.first_word);
         });
}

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
