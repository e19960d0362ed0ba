#include "layout/order/pieces.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "layout/line_text.h"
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
constexpr float kSizeError = 0.18f, kAdvanceError = 0.08f;
constexpr float kFewestLetters = 16;
constexpr std::size_t kFewestWords = 4, kFewestPairs = 12;  // Of long lines, to judge their sizes by.
constexpr int kMostDropCaps = 32;                           // Each is sought among all pieces.

bool is_marker(const PageContent& page, const TextLine& piece) {
  if (piece.box.width() > kWidestMarker * piece.size) return false;
  const std::string text = plain_text(page, piece.runs);
  return !text.contains(' ') &&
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

// The width of a letter, counting a square character as two. 0 if the piece is too short to tell.
float advance_of(const PageContent& page, const TextLine& piece) {
  float letters = 0;
  for (const int id : piece.runs)
    for (std::string_view text = page.runs[id].text; !text.empty();)
      letters += take_code_point(text) > U'\u2015' ? 2 : 1;
  const bool spaced = !is_unspaced(first_code_point(page.runs[piece.runs[0]].text));
  return letters >= kFewestLetters ? piece.box.width() / (letters + spaced * (piece.runs.size() - 1)) : 0;
}

void drop_emptied(std::vector<TextLine>& pieces) {
  std::erase_if(pieces, [](const TextLine& piece) { return piece.runs.empty(); });
}

}  // namespace

float body_size(std::span<const TextLine> lines) {
  std::vector<std::pair<float, float>> sizes;  // With about how many characters have each.
  float half = 0;
  for (const TextLine& line : lines)
    half += sizes.emplace_back(line.size, line.box.width() / line.size).second / 2;
  std::ranges::sort(sizes);
  for (const auto& [size, weight] : sizes) {
    half -= weight;
    if (half <= 0) return size;
  }
  return sizes.empty() ? 1 : sizes.back().first;
}

bool is_estimated(const PageContent& page, std::span<const TextLine> pieces) {
  std::size_t pairs = 0, wavering = 0, scanned = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    scanned += is_scanned(page.runs[pieces[i].runs[0]]);
    if (i == 0 || std::min(pieces[i - 1].runs.size(), pieces[i].runs.size()) < kFewestWords) continue;
    const float change = std::abs(pieces[i].size / pieces[i - 1].size - 1);
    ++pairs;
    wavering += change > 0.005f && change < kSizeError;
  }
  return 2 * scanned > pieces.size() || (pairs >= kFewestPairs && 5 * wavering > 2 * pairs);
}

void even_out_sizes(const PageContent& page, std::span<TextLine> pieces, float em) {
  std::vector<float> advances, usual;
  for (const TextLine& piece : pieces) {
    advances.push_back(advance_of(page, piece));
    if (advances.back() > 0 && std::abs(piece.size / em - 1) < kSizeError) usual.push_back(advances.back());
  }
  const auto middle = usual.begin() + usual.size() / 2;
  std::ranges::nth_element(usual, middle);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const float error = std::abs(pieces[i].size / em - 1);
    const float stretch = usual.empty() || advances[i] == 0 ? 0 : advances[i] / *middle;
    const bool same_advance = std::abs(stretch - 1) < kAdvanceError && error < 3 * kSizeError;
    const bool agree_on_other =
        stretch > 0 && (stretch - 1) * (pieces[i].size / em - 1) > kAdvanceError * kAdvanceError;
    if (same_advance || (error < (stretch > 0 ? kSizeError : kSizeError / 2) && !agree_on_other))
      pieces[i].size = em;
  }
}

void attach_markers(const PageContent& page, std::vector<TextLine>& pieces) {
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    TextLine &marker = pieces[i - 1], &text = pieces[i];
    const float tab = text.box.left - marker.box.right;
    if (tab < 0 || tab > kWidestTab * text.size || !share_a_line(marker, text) || !is_marker(page, marker) ||
        closes_entry(page, pieces, i - 1))
      continue;
    text.runs.insert(text.runs.begin(), marker.runs.begin(), marker.runs.end());
    text.box = unite(text.box, marker.box);
    marker.runs.clear();
  }
  drop_emptied(pieces);
}

void attach_drop_caps(const PageContent& page, std::vector<TextLine>& pieces) {
  const float smallest = kDropCapScale * body_size(pieces);
  int tries = 0;
  for (TextLine& cap : pieces) {
    if (cap.size < smallest || !is_lone_capital(page, cap) || ++tries > kMostDropCaps) continue;
    TextLine* first = nullptr;
    for (TextLine& line : pieces) {
      if (line.runs.empty() || !is_beside(cap, line)) continue;
      line.box.left = cap.box.left;
      if (!first || line.baseline < first->baseline) first = &line;
    }
    if (!first) continue;
    first->runs.insert(first->runs.begin(), cap.runs[0]);
    cap.runs.clear();
  }
  drop_emptied(pieces);
}

}  // namespace bifolio::layout
