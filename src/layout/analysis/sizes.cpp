#include "layout/analysis/sizes.h"

#include <algorithm>
#include <cmath>

#include "model/unicode.h"

namespace bifolio::layout {
namespace {

constexpr float kSizeError = 0.18f, kAdvanceError = 0.08f, kRounding = 0.005f;
constexpr float kFewestLetters = 16;
constexpr std::size_t kFewestWords = 4, kFewestPairs = 12;  // Of long lines, to judge their sizes by.
constexpr float kWaveringShare = 0.4f;
constexpr float kRunningShare = 0.2f;  // Of the text. Less is a note beside a table or a chart.
constexpr float kEmsInPage = 60;       // Across the shorter side of a page of usual type.

struct SizeSample {
  float size = 0, letters = 0;
  bool runs = false;
};

// The width of a letter, counting a square character as two. 0 if the line is too short to tell.
float advance_of(const PageContent& page, const TextLine& line) {
  float letters = 0;
  for (const int id : line.runs)
    for (std::string_view text = page.runs[id].text; !text.empty();)
      letters += take_code_point(text) > U'\u2015' ? 2 : 1;
  const bool spaced = !is_unspaced(first_code_point(page.runs[line.runs[0]].text));
  return letters >= kFewestLetters ? line.box.width() / (letters + spaced * (line.runs.size() - 1)) : 0;
}

}  // namespace

float body_size(const PageContent& page, std::span<const TextLine> lines, std::span<const Claim> tagged) {
  std::vector<SizeSample> samples;
  samples.reserve(lines.size() + tagged.size());
  for (const TextLine& line : lines)
    samples.push_back({line.size, line.box.width() / line.size, line.prose >= Prose::sentence});
  for (const Claim& claim : tagged)
    if (claim.block.type.size > 0)
      samples.push_back({claim.block.type.size, claim.block.text.plain.size() / 2.f, true});
  float all = 0, running = 0;
  for (const SizeSample& sample : samples) {
    all += sample.letters;
    running += sample.runs * sample.letters;
  }
  const bool only_running = running > kRunningShare * all;
  float rest = (only_running ? running : all) / 2;
  std::ranges::sort(samples, {}, &SizeSample::size);
  for (const SizeSample& sample : samples) {
    if (only_running && !sample.runs) continue;
    rest -= sample.letters;
    if (rest <= 0) return sample.size;
  }
  return std::min(page.frame.width(), page.frame.height()) / kEmsInPage;
}

bool sizes_waver(std::span<const TextLine> lines) {
  std::size_t pairs = 0, wavering = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (std::min(lines[i - 1].runs.size(), lines[i].runs.size()) < kFewestWords) continue;
    const float change = std::abs(lines[i].size / lines[i - 1].size - 1);
    ++pairs;
    wavering += change > kRounding && change < kSizeError;
  }
  return pairs >= kFewestPairs && wavering > kWaveringShare * pairs;
}

void even_out_sizes(const PageContent& page, std::span<TextLine> lines, float em) {
  std::vector<float> advances, usual;
  for (const TextLine& line : lines) {
    advances.push_back(advance_of(page, line));
    if (advances.back() > 0 && std::abs(line.size / em - 1) < kSizeError) usual.push_back(advances.back());
  }
  const auto middle = usual.begin() + usual.size() / 2;
  std::ranges::nth_element(usual, middle);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const float error = std::abs(lines[i].size / em - 1);
    const float stretch = usual.empty() || advances[i] == 0 ? 0 : advances[i] / *middle;
    const bool same_advance = std::abs(stretch - 1) < kAdvanceError && error < 3 * kSizeError;
    const bool agree_on_other =
        stretch > 0 && (stretch - 1) * (lines[i].size / em - 1) > kAdvanceError * kAdvanceError;
    if (same_advance || (error < (stretch > 0 ? kSizeError : kSizeError / 2) && !agree_on_other))
      lines[i].size = em;
  }
}

}  // namespace bifolio::layout
