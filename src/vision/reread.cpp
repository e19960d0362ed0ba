// The first reading squeezes lines to save time. Where that can have cost a digit, it shows: as a weak glyph,
// or as equal digits with no room between them. The network needs a blank step to keep two equal characters
// apart, so without room it reads "555" as "55", and is confident of it.
#include "vision/reread.h"

#include <algorithm>
#include <ranges>

#include "model/unicode.h"

namespace bifolio::vision {
namespace {

constexpr float kWidening = 1.25F;
constexpr float kWiderHeadStart = 0.05F;  // Of confidence, since the narrow reading can be sure and wrong.
constexpr float kHopeless = 0.5F;         // A line less legible than this is not mended word by word.
// In steps of the network.
constexpr float kLeastPitch = 1.35F;
constexpr float kRoomyRepeat = 2.6F;
constexpr float kContext = 0.8F;  // In heights: how much the network sees on either side of a passage.

// Whole words of a line.
struct Passage {
  TextLine* line = nullptr;
  std::size_t begin = 0, end = 0;  // Its glyphs.
  Interval extent;
  int crop_left = 0;
};

bool is_in_doubt(std::span<const Glyph> glyphs, std::size_t i) {
  const Glyph& glyph = glyphs[i];
  const bool repeats = i > 0 && is_digit(glyph.character()) && glyph.text == glyphs[i - 1].text;
  return glyph.is_weak() || (repeats && glyph.x - glyphs[i - 1].x < kRoomyRepeat * glyph.step);
}

bool starts_word(std::span<const Glyph> glyphs, std::size_t i) {
  return i == 0 || i == glyphs.size() || glyphs[i].space_odds >= 1 || is_unspaced(glyphs[i].character()) ||
         is_unspaced(glyphs[i - 1].character());
}

float boundary_before(const TextLine& line, std::size_t i) {
  const std::vector<Glyph>& glyphs = line.recognition.glyphs;
  if (i == 0) return 0;
  return i == glyphs.size() ? line.rect.length : line.ink.widest_gap({glyphs[i - 1].x, glyphs[i].x}).middle();
}

// From the last to the first, so that replacing one does not move the next.
void add_passages(TextLine& line, std::vector<Passage>& passages) {
  const std::vector<Glyph>& glyphs = line.recognition.glyphs;
  const bool all_crowded = line.pitch() * line.rect.height < kLeastPitch * glyphs.front().step;
  for (std::size_t i = glyphs.size(); i-- > 0;) {
    if (!all_crowded && !is_in_doubt(glyphs, i)) continue;
    std::size_t end = i + 1;
    while (!starts_word(glyphs, end)) ++end;
    while (!starts_word(glyphs, i)) --i;
    const Interval extent{boundary_before(line, i), boundary_before(line, end)};
    const bool adjoins = !passages.empty() && passages.back().line == &line &&
                         passages.back().extent.begin - extent.end < 2 * kContext * line.rect.height;
    if (!adjoins) passages.push_back({&line, i, end, extent});
    passages.back().begin = i;
    passages.back().extent.begin = extent.begin;
  }
}

void keep_better(const Passage& passage, Recognition wider) {
  for (Glyph& glyph : wider.glyphs) glyph.x += passage.crop_left;
  std::erase_if(wider.glyphs,
                [&](const Glyph& g) { return g.x < passage.extent.begin || g.x >= passage.extent.end; });
  std::vector<Glyph>& glyphs = passage.line->recognition.glyphs;
  const auto first = glyphs.begin() + passage.begin, last = glyphs.begin() + passage.end;
  if (wider.glyphs.empty() || wider.confidence() + kWiderHeadStart < Recognition{{first, last}}.confidence())
    return;
  wider.glyphs.front().space_odds = first->space_odds;
  glyphs.insert_range(glyphs.erase(first, last), wider.glyphs);
}

}  // namespace

void reread_wider(std::span<TextLine> lines, const cv::Mat& picture, const Recognizer& recognizer,
                  const std::stop_token& stop) {
  std::vector<Passage> passages;
  std::vector<cv::Mat> crops;
  for (TextLine& line : lines) {
    if (line.legibility < kHopeless) continue;
    add_passages(line, passages);
    if (passages.size() == crops.size()) continue;
    const cv::Mat whole = crop(picture, line.rect);
    for (Passage& passage : std::span(passages).subspan(crops.size())) {
      const float context = kContext * whole.rows;
      passage.crop_left = std::clamp(cvFloor(passage.extent.begin - context), 0, whole.cols - 1);
      const int right = std::clamp(cvCeil(passage.extent.end + context), passage.crop_left + 1, whole.cols);
      crops.push_back(whole.colRange(passage.crop_left, right));
    }
  }
  for (auto&& [passage, wider] : std::views::zip(passages, recognizer.read(crops, kWidening, stop))) {
    keep_better(passage, std::move(wider));
    passage.line->legibility = legibility_of(*passage.line, recognizer.knows_greek());
  }
}

}  // namespace bifolio::vision
