#include "layout/order/pieces.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/markers.h"
#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kWidestMarker = 3.5f;  // Ems.
constexpr float kWidestTab = 3.5f;
constexpr float kEntryPitch = 2.6f;      // Ems: entries may have a blank line between them.
constexpr std::size_t kNearPieces = 16;  // About two rows of a page.
constexpr float kDropCapScale = 1.8f;    // A cap that spans two lines is over twice their size.
constexpr float kDropCapReach = 1.5f;    // Ems of the text, from the cap to the lines beside it.
constexpr int kMostDropCaps = 32;        // Each is sought among all pieces.

bool is_marker(const TextLine& piece) {
  const std::string& text = piece.text;
  return piece.box.width() <= kWidestMarker * piece.size && !text.contains(' ') &&
         (list_marker(text).size() == text.size() || section_depth(text) > 0 || text == "o");
}

// A scan has no stream to tell that a number ends an entry of one column and does not open a line of the
// next. But such numbers follow other text, and stand close under each other.
bool closes_entry(const PageContent& page, std::span<const TextLine> pieces, std::size_t at) {
  const auto is_number = [&](const TextLine& piece) {
    return piece.runs.size() == 1 &&
           std::ranges::all_of(page.runs[piece.runs[0]].text, [](char c) { return is_digit(c); });
  };
  const TextLine& number = pieces[at];
  if (!is_scanned(page.runs[number.runs[0]]) || !is_number(number)) return false;
  const auto is_before = [&](const TextLine& piece) {
    return !piece.runs.empty() && share_a_line(piece, number) && piece.box.right < number.box.left;
  };
  const auto is_next = [&](const TextLine& piece) {
    return &piece != &number && is_number(piece) && x_overlap(piece.box, number.box) > 0 &&
           std::abs(piece.baseline - number.baseline) < kEntryPitch * number.size;
  };
  const auto near = pieces.subspan(at - std::min(at, kNearPieces)) | std::views::take(2 * kNearPieces);
  return std::ranges::any_of(near, is_before) && std::ranges::any_of(near, is_next);
}

bool is_lone_capital(const PageContent& page, const TextLine& piece) {
  if (piece.runs.size() != 1) return false;
  const std::string& text = page.runs[piece.runs[0]].text;
  return count_code_points(text) <= 2 && is_upper(last_code_point(text));  // Perhaps after a quotation mark.
}

bool is_beside(const TextLine& cap, const TextLine& line) {
  return cap.size > kDropCapScale * line.size &&
         std::abs(line.box.left - cap.box.right) < kDropCapReach * line.size &&
         line.baseline > cap.baseline - 0.7f * cap.size && line.baseline < cap.baseline + line.size / 2;
}

void drop_emptied(std::vector<TextLine>& pieces) {
  std::erase_if(pieces, [](const TextLine& piece) { return piece.runs.empty(); });
}

}  // namespace

void attach_markers(const PageAnalysis& analysis, std::vector<TextLine>& pieces) {
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    TextLine &marker = pieces[i - 1], &text = pieces[i];
    const float tab = text.box.left - marker.box.right;
    if (tab < 0 || tab > kWidestTab * text.size || !share_a_line(marker, text) || !is_marker(marker) ||
        closes_entry(analysis.page, pieces, i - 1))
      continue;
    text.runs.insert(text.runs.begin(), marker.runs.begin(), marker.runs.end());
    text.box = unite(text.box, marker.box);
    analysis.describe(text);
    marker.runs.clear();
  }
  drop_emptied(pieces);
}

void attach_drop_caps(const PageAnalysis& analysis, std::vector<TextLine>& pieces) {
  const float smallest = kDropCapScale * analysis.em;
  int tries = 0;
  for (TextLine& cap : pieces) {
    if (cap.size < smallest || !is_lone_capital(analysis.page, cap) || ++tries > kMostDropCaps) continue;
    TextLine* first = nullptr;
    for (TextLine& line : pieces) {
      if (line.runs.empty() || !is_beside(cap, line)) continue;
      line.box.left = cap.box.left;
      if (!first || line.baseline < first->baseline) first = &line;
    }
    if (!first) continue;
    first->runs.insert(first->runs.begin(), cap.runs[0]);
    analysis.describe(*first);
    cap.runs.clear();
  }
  drop_emptied(pieces);
}

}  // namespace bifolio::layout
