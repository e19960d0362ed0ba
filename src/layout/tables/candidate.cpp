#include "layout/tables/candidate.h"

#include <charconv>
#include <cmath>
#include <utility>

#include "layout/words.h"

namespace bifolio::layout::tables {

float Border::share_drawn(float from, float to) const {
  constexpr int kProbes = 16;  // The strokes may overlap, so their lengths do not add up.
  float drawn = 0;
  for (int i = 0; i < kProbes && is_ruled(); ++i)
    drawn += is_drawn_at(std::lerp(from, to, (i + 0.5F) / kProbes));
  return drawn / kProbes;
}

void sort_cells(TableCandidate& candidate) {
  std::ranges::sort(candidate.cells, {},
                    [](const CandidateCell& cell) { return std::pair(cell.first_row, cell.first_column); });
}

bool numbers_columns(const TableLine& line) {
  constexpr std::size_t kFewest = 4;  // Fewer values count up by chance.
  const auto values = std::span(line.phrases).subspan(is_labelled(line));
  int previous = 0;
  return values.size() >= kFewest && std::ranges::all_of(values, [&](const Phrase& phrase) {
           const std::string_view word = phrase.first_word;
           int number = 0;
           return phrase.runs.size() == 1 &&
                  std::from_chars(word.begin(), word.end(), number).ptr == word.end() &&
                  (std::exchange(previous, number) == number - 1LL || &phrase == values.data());
         });
}

bool holds_data(const TableLine& line) {
  return is_labelled(line) && !numbers_columns(line) &&
         std::ranges::any_of(line.phrases, [&](const Phrase& phrase) {
           return phrase.first_column > 0 && phrase.content == Content::number && !is_year(phrase.first_word);
         });
}

bool holds_prices(const TableLine& line) {
  const auto is_price = [](const Phrase& phrase) {
    const std::string_view word = phrase.first_word;
    const std::size_t point = word.find_last_of(".,");
    return opens_number(word) && point != std::string_view::npos && point + 3 == word.size();
  };
  return std::ranges::count_if(line.phrases, is_price) > 1;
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
